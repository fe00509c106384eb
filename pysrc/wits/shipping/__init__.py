"""Making the addon for every platform on one machine, and packing it for the Asset Library."""
