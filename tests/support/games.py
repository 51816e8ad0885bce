"""Situations that many tests start from."""

MIRA = "pc Mira forceful 3 quick 2 clever 2 flashy 1 careful 1 earnest 0"
JUN = "pc Jun flashy 3 earnest 2 careful 2 quick 1 clever 1 forceful 0"

GATE = f"""
{MIRA}
Mira: aspect "Olympic Athlete"
{JUN}
npc Oni forceful 2 quick 2
seat Ana plays Mira
seat Bo plays Jun
session start
scene "The Gate"
"""

# An invoke that will be contested, and two hits that depend on it.
FIGHT = f"""{GATE}
Mira: attack Oni with forceful dice 0000 @swing
Oni: defend with quick dice 0000 @dodge
Mira: invoke "Olympic Athlete" @bogus
resolve @first
Oni: absorb @ouch
Mira: attack Oni with forceful dice ++00 @again
Oni: defend with quick dice 0000
resolve
Oni: absorb mild "Winded" @last
"""
