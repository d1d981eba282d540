"""US Chess's three DBF files, made from a few words."""

import io
from datetime import date

from shapefile import DbfWriter


def dbf(records, encoding="cp1252"):
    """A field's type goes by its value in the first record."""
    stream = io.BytesIO()
    with DbfWriter(stream, encoding=encoding) as writer:
        for name, value in records[0].items():
            if isinstance(value, date):
                writer.field(name, "D")
            else:
                width = max(len(str(record[name]).encode(encoding)) for record in records) + 2
                writer.field(name, "N" if isinstance(value, int) else "C", width)
        for record in records:
            writer.record(**record)
    return stream.getvalue()


def uscf_report(sections, *, clocks=None, encoding="cp1252", **event):
    """`sections` has each one's players by its name. A player is a name, an ID and cells, such as "W2W H0"."""
    clocks = clocks or {}
    longest = max(len(cells.split()) for players in sections.values() for *_, cells in players)
    section_records = []
    player_records = []
    for section_number, (section, players) in enumerate(sections.items(), 1):
        section_records.append(
            {
                "S_SEC_NUM": str(section_number),
                "S_SEC_NAME": section,
                "S_TIMECTL": clocks.get(section, "G/90;d5"),
                "S_TOT_RNDS": str(max(len(cells.split()) for *_, cells in players)),
            }
        )
        for number, (name, member_id, cells) in enumerate(players, 1):
            padded = (cells.split() + ["U0"] * longest)[:longest]
            player_records.append(
                {"D_SEC_NUM": str(section_number), "D_PAIR_NUM": str(number), "D_MEM_ID": member_id}
                | {"D_NAME": name}
                | {f"D_RND{round_:02}": cell for round_, cell in enumerate(padded, 1)}
            )
    header = {"H_NAME": "Spring Swiss", "H_BEG_DATE": "20250304", "H_END_DATE": "20250304"} | event
    return {
        "THEXPORT.DBF": dbf([header], encoding),
        "TSEXPORT.DBF": dbf(section_records, encoding),
        "TDEXPORT.DBF": dbf(player_records, encoding),
    }
