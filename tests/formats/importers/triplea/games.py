"""A small TripleA game."""

import zipfile

GAME = """<?xml version="1.0"?><!DOCTYPE game SYSTEM "game.dtd">
<game><info name="Two Shores"/>
<map><territory name="St. Oak"/><territory name="Elm"/><territory name="Sound" water="true"/>
<connection t1="St. Oak" t2="Sound"/><connection t1="Sound" t2="St. Oak"/><connection t1="Elm" t2="Sound"/></map>
<playerList><player name="Elms"/><player name="Oaks"/>
<alliance player="Elms" alliance="Allies"/><alliance player="Oaks" alliance="Axis"/></playerList>
<unitList><unit name="infantry"/><unit name="dreadnought"/><unit name="zeppelin"/></unitList>
<gamePlay>
<sequence><step player="Elms" maxRunCount="1"/><step player="Oaks"/><step player="Elms"/></sequence></gamePlay>
<production><productionRule name="b"><cost resource="PUs" quantity="2"/><result resourceOrUnit="infantry" quantity="1"/>
</productionRule><productionFrontier name="p"><frontierRules name="b"/></productionFrontier>
<playerProduction player="Oaks" frontier="p"/><playerProduction player="Elms" frontier="p"/></production>
<attatchmentList>
<attatchment name="unitAttatchment" attatchTo="infantry"><option name="movement" value="1"/></attatchment>
<attatchment name="unitAttatchment" attatchTo="dreadnought"><option name="isSea" value="true"/>
<option name="hitPoints" value="2"/></attatchment>
<attatchment name="territoryAttatchment" attatchTo="Elm"><option name="production" value="4"/>
<option name="capital" value="Elms"/></attatchment></attatchmentList>
<initialize><ownerInitialize><territoryOwner territory="Elm" owner="Elms"/></ownerInitialize><unitInitialize>
<unitPlacement unitType="infantry" territory="Elm" quantity="3" owner="Elms"/>
<unitPlacement unitType="infantry" territory="St. Oak" quantity="2"/>
<unitPlacement unitType="dreadnought" territory="Sound" quantity="1" owner="Oaks"/></unitInitialize></initialize>
<propertyList><property name="Low Luck" value="true"/></propertyList></game>"""
FILES = {
    "shores/map/games/shores.xml": GAME,
    "shores/map/polygons.txt": "\ufeffSt. Oak < (0,0) (99,0) (99,0) (-2,90) >\r\n\r\nElm<(200,0)(300,0)(300,90)>\r\n"
    "Sound <(0,0) (300, 0) (300,90) (0,90)>",
    "shores/map/centers.txt": "Elm  (270,20)",
}


def packed(tmp_path, **changes):
    path = tmp_path / "shores.zip"
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in FILES.items():
            old, new = changes.get(name.rpartition(".")[2] + "_" + name.split("/")[-1][0], ("", ""))
            archive.writestr(name, text.replace(old, new) if old else text)
    return path
