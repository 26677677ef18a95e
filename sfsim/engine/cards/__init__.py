"""The compiled rules of The Card Game. Seats count from 0 here."""
