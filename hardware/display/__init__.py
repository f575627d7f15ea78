"""The small display in the middle of the table.

`slides` and `games` say what to show, `layout` or `colour` draws it, and one of `drivers` lights
it. The colour code and the drivers are imported only for a panel that needs them.
"""

from hardware.display.display import Display
from hardware.display.panels import opener, probe
from hardware.display.settings import DisplaySettings, Kind
from hardware.display.simulated_panel import SimulatedPanel

__all__ = ["Display", "DisplaySettings", "Kind", "SimulatedPanel", "opener", "probe"]
