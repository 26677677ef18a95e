"""Files are refused past these, before any time is spent on them."""

MAX_FILE_BYTES = 5 * 2**20
MAX_UNPACKED_BYTES = 20 * 2**20
MAX_TABLE_ROWS = 5000
MAX_TABLE_COLUMNS = 200
