from wtforms import BooleanField, FileField
from wtforms.validators import Length

from rookready.base.web.forms import Form
from rookready.core.events.plan_fields import DescriptionField
from rookready.features.public.embedders import read_embedders
from rookready.features.public.logo_limits import MAX_LOGO_MEGABYTES, MAX_LOGO_MEGAPIXELS
from rookready.features.public.models import Part, PublicSite
from rookready.features.public.service import AGE_CATEGORIES, EMBEDDERS, PART_TITLES, SiteDetails
from rookready.sdk import lazy_gettext

MAX_DESCRIPTION = 6000
_MAX_ADDRESSES_TEXT = 2000
_TOO_LONG = lazy_gettext("Keep this to %(max)d characters or fewer.")


def _switch(part: Part, reveals: str) -> BooleanField:
    return BooleanField(PART_TITLES[part].text, description=reveals)


class SiteForm(Form):
    """Each part's switch is named by the part's value."""

    about = _switch(Part.ABOUT, lazy_gettext("The description and logo below, and where and when you meet."))
    calendar = _switch(
        Part.CALENDAR,
        lazy_gettext(
            "Every coming event with its time, place and description, the holidays, and a feed for calendar apps. "
            "Never who is coming."
        ),
    )
    joining = _switch(
        Part.JOINING,
        lazy_gettext("A button that opens your joining form. You still approve each application."),
    )
    notices = _switch(
        Part.NOTICES, lazy_gettext("Only the notices that are marked public, without who posted them.")
    )
    results = _switch(
        Part.RESULTS,
        lazy_gettext("Who played whom, on which day and with what result, in past and running events."),
    )
    competitions = _switch(
        Part.COMPETITIONS,
        lazy_gettext(
            "Each competition's places and scores. A ladder or Keizer table that starts "
            "in order of rating shows that order for a while."
        ),
    )
    ratings = _switch(
        Part.RATINGS, lazy_gettext("The rating of each member who has agreed, or whose guardian has.")
    )
    shows_age_categories = BooleanField(
        AGE_CATEGORIES.text,
        description=lazy_gettext(
            "Results then show the names of sections, which are otherwise only numbered. "
            "A name such as “Under 10” tells strangers roughly how old a child is."
        ),
    )
    description = DescriptionField(
        lazy_gettext("Description"),
        [Length(max=MAX_DESCRIPTION, message=_TOO_LONG)],
        description=lazy_gettext(
            "Say who is welcome, what it costs and how to reach you. The first paragraph heads the front page and "
            "goes with a shared link. You can write **bold**, lists with “-”, and [links](https://example.org)."
        ),
        render_kw={"rows": 9},
    )
    logo = FileField(
        lazy_gettext("Logo"),
        description=lazy_gettext(
            "A PNG, JPEG, WebP or GIF of up to %(megabytes)s MB and %(megapixels)s million pixels.",
            megabytes=MAX_LOGO_MEGABYTES,
            megapixels=MAX_LOGO_MEGAPIXELS,
        ),
        render_kw={"accept": "image/png,image/jpeg,image/webp,image/gif"},
    )
    removes_logo = BooleanField(lazy_gettext("Remove the logo"))
    embedders = DescriptionField(
        EMBEDDERS.text,
        [Length(max=_MAX_ADDRESSES_TEXT, message=_TOO_LONG)],
        description=lazy_gettext(
            "Leave it empty to allow any site. Otherwise give one address a line, such as https://example.org. "
            "With “www.” in front, it counts as another site."
        ),
        render_kw={"rows": 2, "spellcheck": "false", "autocapitalize": "off"},
    )

    def details(self) -> SiteDetails:
        return SiteDetails(
            [part for part in Part if self[part].data],
            self.description.data or "",
            self.shows_age_categories.data,
            read_embedders(self.embedders.data or ""),
        )


def form_as_stored(site: PublicSite) -> SiteForm:
    return SiteForm(
        formdata=None,
        description=site.description,
        shows_age_categories=site.shows_age_categories,
        embedders="\n".join(site.embedders),
        **{part.value: part in site.parts for part in Part},
    )
