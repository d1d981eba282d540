"""The demo club's calendar."""

from datetime import time, timedelta

from rookready.core.clubs.actions import Actor, user_action
from rookready.core.events.calendar_models import Repeat
from rookready.core.events.coming import coming_events
from rookready.core.events.plans import PlanDetails, cancel_event, save_plan
from rookready.core.events.service import NIGHT_NAME
from rookready.features.calendar.service import RuleDetails, add_holiday, add_rule, set_venue

_RAPIDPLAY = PlanDetails(
    time(10),
    time(15, 30),
    "Millbrook Primary School, main hall",
    "Five rounds for **under-14s**, with a medal for everyone.\n\n"
    "- Be there by 09:45.\n- Bring a packed lunch.\n- Parents can wait in the canteen.",
)


@user_action
def add_calendar(admin: Actor) -> None:
    today = admin.club.today()
    set_venue(admin, "St Anne's Hall, Mill Lane", time(19), time(22))
    add_holiday(admin, "The hall is being painted", today + timedelta(days=33), today + timedelta(days=44))
    about = PlanDetails(description="Two rounds, paired on the night. Newcomers are welcome: just turn up.")
    add_rule(admin, RuleDetails(str(NIGHT_NAME), Repeat.WEEKLY, today.weekday(), today, plan=about))
    for event in coming_events(admin.club):
        if event.name == "Junior Rapidplay":
            save_plan(admin, event, _RAPIDPLAY)
        elif event.starts_on == today + timedelta(weeks=3):
            cancel_event(admin, event, "The hall is a polling station that day.")
