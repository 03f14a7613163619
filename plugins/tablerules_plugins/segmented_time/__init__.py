"""Initiative as elapsed time."""

from tablerules_plugins.segmented_time.rule import SegmentedTime

__all__ = ["SegmentedTime"]
