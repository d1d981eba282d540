"""An authenticator app, for a visitor who turns on two-step sign-in."""

from datetime import UTC, datetime

import pyotp

from tests.support.visitor import PASSWORD

SET_UP = "/account/two-step/set-up"


class Phone:
    def __init__(self, visitor, path=SET_UP):
        self._app = pyotp.TOTP(visitor.get(path).texts("#key")[0].replace(" ", ""))
        self.first_code = self.code(steps_ahead=0)
        self.page = visitor.submit(path, code=self.first_code, current_password=PASSWORD)
        self.recovery_codes = self.page.texts("#codes")[0].split()

    def code(self, steps_ahead=1):
        """By default it is the next half minute's, since turning on has used this one's."""
        return self._app.at(datetime.now(UTC), counter_offset=steps_ahead)

    def wrong_code(self):
        near = {self.code(steps) for steps in range(-2, 3)}
        return next(digit * 6 for digit in "0123456789" if digit * 6 not in near)
