"""`check_page` looks at the contrast of only some text, so this shows that it still finds a fault."""

import pytest

pytestmark = pytest.mark.slow

ADD_PALE_TEXT = """text => {
  const paragraph = document.querySelector("main").appendChild(document.createElement("p"));
  paragraph.textContent = text;
  paragraph.style.color = "#ddd";
}"""


def test_pale_words_are_found_after_a_pale_digit_that_axe_cannot_judge(address, new_page, check_page):
    page = new_page()
    page.goto(f"{address}/login")
    page.evaluate(ADD_PALE_TEXT, "1")
    check_page(page)
    page.evaluate(ADD_PALE_TEXT, "Pale words")
    with pytest.raises(AssertionError, match="color-contrast"):
        check_page(page)
