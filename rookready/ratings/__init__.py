"""The ledger, its replay, and the pages that show ratings."""
