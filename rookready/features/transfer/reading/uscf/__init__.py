"""US Chess's rating report, which is three DBF files."""
