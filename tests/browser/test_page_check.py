"""`check_page` looks at the contrast of only some text, so this shows that it still finds a fault."""

import pytest

pytestmark = pytest.mark.slow


def test_pale_text_is_found_on_a_page_that_has_passed(address, new_page, check_page):
    page = new_page()
    page.goto(f"{address}/login")
    check_page(page)
    page.get_by_role("heading", level=1).evaluate("heading => heading.style.color = '#ddd'")
    with pytest.raises(AssertionError, match="color-contrast"):
        check_page(page)
