"""The engine of every board edition. Seats count from 0 here."""
