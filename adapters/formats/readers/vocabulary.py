"""The words for the parts of a Fate sheet, in the languages that Fari and Foundry ship.

Each is the beginning of a word, in lower case and without accents.
"""

import re
from collections.abc import Mapping
from difflib import get_close_matches

from fatelog.engine.api import limits
from fatelog.projections.spreadsheets.sheet_rows import unaccented

STRESS = "stress|estres|presja|pafrestning|стресс|压力|스트레스"
SECTIONS = {
    "aspects": "aspe[ckt]|аспект|特征|면모",
    "stunts": "stunt|talent|facanha|proeza|prouesse|sztuczk|fazana|трюк|特技|특기",
    "consequences": "[ck]onse[qgckv]|последств|伤痕|타격",
    "stress": STRESS,
    "skills": "skill|approach|fertigkeit|method|abilit|approcc|pericia|abordage|habilidad|estilo|competence|"
    "approche|beceri|umiejetn|postaw|fardighet|навык|подход|技能|기능",
    "conditions": "condi[tzc]|zustand",
    "extras": "extra|accessori|atut",
}
COUNTERS = {
    "refresh": "refresh|recarga|erholung|recupero|recuperacion|restauration|odnow|odswiez|обновлен",
    "fate points": "fate|fato|destin|losu|odespoang|судьб",
}
ASPECTS = {
    "high concept": "high concept|[ck]on[cz]e[pit]|overgripande|концеп|概念|核心概念|정체성",
    "trouble": "trouble|dilemma|problem|complicaci|dificuldade|bekymmer|проблем|困扰|고민",
}
SEVERITIES = {
    "extreme": "e(?:x|s|ks)trem|экстрем",
    "severe": "sever|schwer|grave|serious|agir|powazn|allvarlig|тяжел|серьезн|严重|막대",
    "moderate": "moder|mitt[el]|orta|umiarkow|mattlig|средн|中度|심각",
    "mild": "mild|minor|leicht|leger|lieve|suave|leve|hafif|lagodn|легк|轻微|경미",
}
SHIFTS = {"2": "mild", "4": "moderate", "6": "severe", "8": "extreme"}
_HARMS = {
    "physical": "physi|fisic|korper|fizi[kc]|fizyc|kropps|физич|生理|신체",
    "mental": "mental|geistig|psych|zihin|umysl|ментал|精神|정신",
}
_HARMS_IN_FULL = {"physical": "physical", "mental": "mental", "mentaler": "mental"}


def has_word(label: str, stems: str) -> bool:
    """Whether a word of the label begins with one of the stems, ignoring case and accents."""
    return bool(re.search(rf"(?<!\w)(?:{stems})", unaccented(label[: limits.NAME])))


def meaning(label: str, meanings: Mapping[str, str]) -> str | None:
    return next((name for name, stems in meanings.items() if has_word(label, stems)), None)


def severity(label: str) -> str | None:
    """By the shifts in a slot's label, as in `2: Mild` or `(-4)`, or else by its word."""
    shifts = re.search(r"^([2468])\b|\(-?([2468])\)", label)
    return SHIFTS[shifts[1] or shifts[2]] if shifts else meaning(label, SEVERITIES) or SHIFTS.get(label[-1:])


def harm(label: str) -> str | None:
    """Whether a track's name says physical or mental, allowing for a slip of the keyboard."""
    words = unaccented(label[: limits.NAME]).split()
    close = (near for word in words for near in get_close_matches(word, _HARMS_IN_FULL, 1, 0.85))
    return meaning(label, _HARMS) or _HARMS_IN_FULL.get(next(close, ""))


def is_plain_stress(label: str) -> bool:
    """Whether a track is called Stress and nothing more."""
    return bool(re.fullmatch(rf"(?:(?:{STRESS})[\w']*(?: tracks?| boxes)?)?", unaccented(label).strip(" :")))
