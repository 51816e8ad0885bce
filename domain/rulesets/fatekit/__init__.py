"""FATEKit, built from the common Fate mechanics: no stress, but Spin, gear, barriers and time."""
