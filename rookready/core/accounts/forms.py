from typing import Any

from wtforms import PasswordField
from wtforms.validators import InputRequired, Length

from rookready.base.web.forms import EmailField, Form, TextField
from rookready.core.accounts.passwords import MAX_LENGTH, MIN_LENGTH, length_rule
from rookready.sdk import gettext, lazy_gettext


class NewPasswordField(PasswordField):
    def __init__(self, label: str, **options: Any) -> None:
        length = Length(MIN_LENGTH, MAX_LENGTH, length_rule())
        super().__init__(
            label,
            [InputRequired(gettext("Choose a password.")), length],
            description=gettext(
                "At least %(least)s characters. A few unrelated words make a good one.", least=MIN_LENGTH
            ),
            render_kw={"autocomplete": "new-password"},
            **options,
        )


class CurrentPasswordField(PasswordField):
    def __init__(self, label: str, **options: Any) -> None:
        super().__init__(
            label,
            [InputRequired(lazy_gettext("Enter your current password."))],
            render_kw={"autocomplete": "current-password"},
            **options,
        )


class CodeField(TextField):
    """It takes a recovery code too, so it doesn't ask for a keyboard of digits."""

    def __init__(self, **options: Any) -> None:
        super().__init__(
            lazy_gettext("Code"),
            40,
            lazy_gettext("Enter the code."),
            description=lazy_gettext(
                "The 6 digits in your authenticator app, or one of your recovery codes."
            ),
            render_kw={"autocomplete": "one-time-code", "autocapitalize": "none", "spellcheck": "false"},
            **options,
        )


class SignInForm(Form):
    email = EmailField(
        lazy_gettext("Email"),
        lazy_gettext("Enter your email address."),
        render_kw={"autocomplete": "username"},
    )
    password = PasswordField(
        lazy_gettext("Password"),
        [InputRequired(lazy_gettext("Enter your password."))],
        render_kw={"autocomplete": "current-password"},
    )


class NewAccountForm(Form):
    email = EmailField(
        lazy_gettext("Your email"),
        lazy_gettext("Enter your email address."),
        render_kw={"autocomplete": "username"},
    )
    password = NewPasswordField(lazy_gettext("Choose a password"))


class ChangePasswordForm(Form):
    current_password = CurrentPasswordField(lazy_gettext("Current password"))
    password = NewPasswordField(lazy_gettext("New password"))


class ForgottenPasswordForm(Form):
    email = EmailField(
        lazy_gettext("Email"),
        lazy_gettext("Enter your email address."),
        render_kw={"autocomplete": "username"},
    )


class ResetPasswordForm(Form):
    password = NewPasswordField(lazy_gettext("New password"))


class ResetWithCodeForm(ResetPasswordForm):
    code = CodeField()


class CodeForm(Form):
    code = CodeField()


class ConfirmPasswordForm(Form):
    current_password = CurrentPasswordField(lazy_gettext("Your password"))
