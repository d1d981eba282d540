"""Plugins are a subject below events, so they are told here where to get one."""

from rookready.core.events.plain_values import PlainEvents
from rookready.core.plugins.context import PluginContext

PluginContext.events = PlainEvents()
