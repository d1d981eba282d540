"""Running one of a plugin's jobs."""

from typing import Any

from rookready.core.clubs.actions import Actor
from rookready.core.jobs.declaring import Progress
from rookready.core.jobs.models import JobRow
from rookready.core.jobs.running import as_json_value
from rookready.core.plugins.context import context_for
from rookready.core.plugins.hooks import enabled_plugin
from rookready.sdk import Refusal, gettext


def run_plugin_job(actor: Actor, progress: Progress, job: JobRow) -> Any:
    hooks = enabled_plugin(actor.club, job.plugin)
    if hooks is None:
        raise Refusal(gettext("The plugin %(plugin)s is off.", plugin=job.plugin))
    context = context_for(actor, hooks, progress)
    with hooks.guard("job", refusals_pass=True):
        run = hooks.plugin.actions.jobs[job.name]
        return as_json_value(run(context, **job.arguments))
