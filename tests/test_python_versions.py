"""What would break on a newer Python than the one that runs the tests."""

import ast
from pathlib import Path

API = Path(__file__).parents[1] / "rookready/features/api"


def test_no_field_of_a_reply_has_the_name_of_a_type_beside_it():
    """Python 3.14 reads annotations late, and then takes the type in `date: date` for the field."""
    nodes = [node for path in API.glob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))]
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    assert classes
    for each in classes:
        fields = [line for line in each.body if isinstance(line, ast.AnnAssign)]
        parts = [part for field in fields for part in ast.walk(field.annotation)]
        types = {part.id for part in parts if isinstance(part, ast.Name)}
        assert not types & {field.target.id for field in fields}, each.name
