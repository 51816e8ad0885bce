"""The standard skills and approaches, in the languages that Fari and Foundry's two Fate systems ship."""

from collections.abc import Collection, Iterable
from functools import cache

from fatelog.projections.spreadsheets.sheet_rows import bare

# Chinese, French, Galician, German, Italian, Korean, Polish, Portuguese, Russian, Spanish, Swedish and Turkish.
# A word that is listed twice means the first trait that no other word on the sheet has taken.
_WORDS = {
    "lore": "秘艺,érudition,coñecementos,wissen,spezialwissen,conoscenze,folclore,신비학,학식,wiedza,"
    "wiedza tajemna,conhecimentos,saberes,знания,saber,lärdom,ilim",
    "academics": "学术,éducation,erudición,coñecementos,bildung,akademiker,accademiche,학문,nauka,estudos,"
    "conhecimentos,conhecimento acadêmico,академика,conocimiento,conocimiento académico,c académico,"
    "akademisk kunskap,akademik",
    "athletics": "运动,athlétisme,atletismo,athletik,leichtathletik,atletica,운동능력,sprawność,атлетика,"
    "rörlighet,çeviklik",
    "burglary": "盗窃,cambriolage,roubo,diebeskunst,diebeskünste,einbrecher,furtività,도둑질,kradzież,"
    "воровство,robar,tjuveri,hırsızlık",
    "contacts": "人脉,relations,contactos,kontakte,contatti,인맥,kontakty,contatos,контакты,kontakter,bağlantılar",
    "crafts": "工艺,métiers,bricolage,aparellos,handwerk,artigianato,ingegneria,기술,rzemiosło,ofícios,"
    "ремесло,máquinas,hantverk,zanaat",
    "deceive": "欺诈,tromperie,engano,täuschung,raggirare,속임수,oszustwo,enganar,обман,förleda,aldatmaca",
    "drive": "驾驶,conduite,condución,fahren,guidare,운전,prowadzenie,condução,вождение,conducir,köra,sürücülük",
    "empathy": "共情,empathie,empatia,눈치,эмпатия,empati",
    "fight": "战斗,combat,pelexa,kämpfen,combattere,combattimento,접근전,walka,lutar,драка,pelear,slåss,yakın dövüş",
    "investigate": "调查,enquête,investigación,nachforschung,investigare,수사,śledztwo,investigar,"
    "расследование,undersöka,gözlem",
    "notice": "洞察,observation,percepción,wahrnehmung,percezione,주의력,spostrzegawczość,percepção,"
    "внимательность,upptäcka,farkındalık",
    "physique": "体格,vigueur,vigor,kraft,fisico,체력,budowa,телосложение,styrka,beden",
    "provoke": "威胁,intimidation,provocación,provozieren,provocare,자극,prowokacja,provocar,провокация,"
    "provocera,kışkırtma",
    "rapport": "交际,sociabilité,sociabilidade,charisma,influenzare,사교,relacje,comunicação,взаимопонимание,"
    "carisma,anknyta,muhabbet",
    "resources": "资源,ressources,recursos,ressourcen,risorse,재력,zasoby,ресурсы,resurser,kaynaklar",
    "shoot": "射击,tir,combat à distance,tiro,schießen,sparare,사격,strzelanie,atirar,стрельба,disparar,"
    "sikta,atıcılık",
    "stealth": "潜行,discrétion,discreción,heimlichkeit,schleichen,discrezione,은밀행동,ukrywanie,furtividade,"
    "скрытность,sigilo,lönndom,gizlilik",
    "will": "意志,volonté,vontade,wille,volontà,의지력,wola,воля,voluntad,viljestyrka,irade",
    "careful": "谨慎,soigneux,coidadoso,sorgfältig,attento,세심하게,uważna,cuidadoso,аккуратный,cauto,försiktig",
    "clever": "机智,astucieux,enxeñoso,scharfsinnig,ingegnoso,똑똑하게,pomysłowa,esperto,умный,ingenioso,finurlig",
    "flashy": "华丽,flamboyant,chamativo,tollkühn,tollkühne,appariscente,화려하게,widowiskowa,estiloso,"
    "эффектный,llamativo,prålig",
    "forceful": "强劲,puissant,enérxico,kraftvoll,energico,강하게,siłowa,poderoso,forte,сильный,vigoroso,kraftfull",
    "quick": "迅捷,rapide,áxil,flink,rapido,날쌔게,szybka,ágil,проворный,snabb",
    "sneaky": "狡诈,sournois,furtivo,tückisch,elusivo,은근하게,podstępna,sorrateiro,хитрый,lömsk",
}
_ALSO_ENGLISH = {
    *("charisma", "combat", "education", "erudition", "flamboyant", "forte", "intimidation", "observation"),
    *("relations", "saber", "vigor", "bricolage", "discretion"),
}


@cache
def _meanings() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for trait, words in _WORDS.items():
        for word in words.split(","):
            found.setdefault(bare(word), []).append(trait)
    return found


def translate(labels: Iterable[str], listed: Collection[str]) -> dict[str, str]:
    """The listed trait that each of one sheet's labels stands for. No two get the same one.

    An English sheet may have a Saber or a Charisma of its own, so such a word counts only beside a foreign one.
    """
    keys, own = {label: bare(label) for label in labels}, set(map(bare, listed))
    options = {
        label: [trait for trait in _meanings().get(key, ()) if trait in listed]
        for label, key in keys.items()
        if key not in own
    }
    if all(keys[label] in _ALSO_ENGLISH for label, traits in options.items() if traits):
        return {}
    taken, found = set(keys.values()), {}
    for label in sorted(options, key=lambda label: len(options[label])):
        if trait := next((each for each in options[label] if each not in taken), None):
            found[label] = trait
            taken.add(trait)
    return found


def words_for(listed: Collection[str]) -> list[str]:
    """The headings by which a spreadsheet in another language is known to be for these rules."""
    words = (word for trait in listed for word in _WORDS.get(trait, "").split(","))
    return [word for word in words if word and bare(word) not in _ALSO_ENGLISH]
