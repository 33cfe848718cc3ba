# The one place that states cuweld's version.
set(_cuweld_version 0.2.0)
