"""`python -m tests.screenshots` starts the demo, and remakes every picture in docs/images from it."""

import io
import subprocess
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

from tests.support.chromium import chromium_path
from tests.support.servers import PROGRAMS

IMAGES = Path(__file__).resolve().parents[1] / "docs/images"
PHONE = {"width": 360, "height": 760}
DESK = {"width": 1120, "height": 760}
GAP = 24
EDGE_COLOUR = "#b9b2a0"


def follow(page, name):
    page.get_by_role("link", name=name).or_(page.get_by_role("button", name=name)).first.click()
    page.wait_for_load_state("networkidle")


def scroll_to(element):
    element.first.evaluate("element => scrollBy(0, element.getBoundingClientRect().top - 16)")


def screen(page):
    page.mouse.move(0, 0)
    page.wait_for_function("() => !document.querySelector('.loading, .htmx-request')")
    picture = Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
    return ImageOps.expand(picture, border=1, fill=EDGE_COLOUR)


def tonights_boards(visit):
    page = visit("director", PHONE)
    follow(page, "Go on with tonight")
    follow(page, "Boards")
    return page


def overview(visit):
    page = visit("member", DESK)
    follow(page, "History of")
    return [screen(page), screen(tonights_boards(visit))]


def owner(visit):
    page = visit("admin", DESK)
    page.get_by_label("Account menu").click()
    follow(page, "Server")
    return [screen(page)]


def admin(visit):
    page = visit("admin", DESK)
    follow(page, "Members")
    return [screen(page)]


def director(visit):
    page = tonights_boards(visit)
    boards = screen(page)
    follow(page, "Players")
    scroll_to(page.locator(".card", has_text="Tap who is here"))
    return [screen(page), boards]


def coach(visit):
    page = visit("coach", DESK)
    follow(page, "Coaching")
    return [screen(page)]


def member(visit):
    page = visit("member", PHONE)
    home = screen(page)
    follow(page, "History of")
    scroll_to(page.get_by_role("heading", name="History", exact=True))
    return [home, screen(page)]


def parent(visit):
    page = visit("guardian", PHONE)
    scroll_to(page.locator("#family"))
    home = screen(page)
    page.locator("#family a").first.click()
    follow(page, "Progress report")
    return [home, screen(page)]


PICTURES = {each.__name__: each for each in (overview, owner, admin, director, coach, member, parent)}


def save_side_by_side(screens, path):
    width = sum(each.width for each in screens) + GAP * (len(screens) - 1)
    picture = Image.new("RGB", (width, screens[0].height), "white")
    left = 0
    for each in screens:
        picture.paste(each, (left, 0))
        left += each.width + GAP
    picture.save(path, lossless=True, quality=100)


def make_pictures(browser, login_url):
    def visit(role, viewport):
        page = browser.new_page(viewport=viewport, locale="en-GB")
        page.goto(login_url)
        follow(page, f"Try as {role}")
        return page

    IMAGES.mkdir(exist_ok=True)
    for name, screens_of in PICTURES.items():
        path = IMAGES / f"{name}.webp"
        save_side_by_side(screens_of(visit), path)
        print(f"{path.name}: {path.stat().st_size // 1000} kB")
        for context in browser.contexts:
            context.close()


def main():
    chromium = chromium_path()
    if chromium is None:
        raise SystemExit("Chromium isn't on the PATH.")
    command = [PROGRAMS / "rookready", "demo", "--port", "0"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo,
        sync_playwright() as playwright,
    ):
        try:
            login_url = demo.stdout.readline().strip()
            if not login_url:
                raise SystemExit("The demo didn't start.")
            browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-lcd-text"])
            make_pictures(browser, login_url)
        finally:
            demo.terminate()


if __name__ == "__main__":
    main()
