"""Reading the federations' rating lists as streams, keeping only what concerns one club."""
