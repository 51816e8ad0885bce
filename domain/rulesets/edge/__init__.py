"""Fate's Edge: d10 pools, Boons and Story Beats, and an XP ledger kept over months."""
