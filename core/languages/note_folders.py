"""The names that authors and their programs give to folders of notes on characters and on places."""

CHARACTER_NOTES = (
    r"characters?|character (?:sheets|sketches|profiles|notes)|cast|people|dramatis personae|figuren|charaktere"
    r"|personen|personnages|personajes|personaggi|personagens|personages|postacie|персонажи|герои"
    r"|人物(?:设定|設定|小传)?|角色(?:设定|設定)?|登場人物|キャラクター|등장인물|인물|캐릭터"
)
PLACE_NOTES = (
    r"places?|locations?|settings?|(?:place|location|setting) (?:sheets|sketches|notes)|orte|schauplätze|lieux"
    r"|lugares|escenarios|luoghi|locais|plaatsen|locaties|miejsca|места|локации|地点|地點|場所|舞台|장소"
)
