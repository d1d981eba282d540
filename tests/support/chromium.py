import shutil


def chromium_path():
    # The headless shell starts much sooner than the whole browser.
    return (
        shutil.which("chromium-headless-shell")
        or shutil.which("chromium")
        or shutil.which("chromium-browser")
    )
