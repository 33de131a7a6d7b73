# Model-labelled passages for evaluate_extraction.py. Every third one is held out: do not tune on it.
#
# known: the names that the book has already; a Character unless a type comes first.
# facts: every fact that the narration states, as "sentence | subject | relation | object".
# traps: what a careless reader would record, and the narration does not state.
- text: The fever broke on the ninth day for everyone but the miller. Aldous Finch died that evening with the shutters open. His dog would not leave the step.
  known: [Aldous Finch]
  facts: [2 | Aldous Finch | status | dead]
- text: Nessa Quill pushed back her hood. Her eyes were a pale, startling green, and they missed nothing. The clerk found something to do with his pens.
  known: [Nessa Quill]
  facts: [2 | Nessa Quill | eye_colour | green]
- text: They buried Captain Orrin Vale on a Tuesday, in the rain. Hardly anyone came. Lisbet stood at the back and counted the umbrellas.
  known: [Orrin Vale, Lisbet]
  facts: [1 | Orrin Vale | status | dead]
- text: '"Joss is dead," the boy panted. "They found his boat." Marguerite went on kneading the dough.'
  known: [Joss, Marguerite]
  traps: [1 | Joss | status | dead]
- text: At thirty-four, Ingrid Solberg had stopped expecting letters. She worked as a midwife, and the valley kept her busy enough. The post cart went by without slowing.
  known: [Ingrid Solberg]
  facts: [1 | Ingrid Solberg | age | 34, 2 | Ingrid Solberg | occupation | midwife]
- text: Corin wished his brother Dace were dead. It was a small, mean wish, and he took it out often. Supper was turnips again.
  known: [Corin, Dace]
  facts: [1 | Corin | SIBLING_OF | Dace]
  traps: [1 | Dace | status | dead]
- text: By nightfall Tamsin had reached Harrowgate. The gates were already barred, but a coin opened the postern. She slept in a hayloft with her boots on.
  known: [Tamsin, "Location:Harrowgate"]
  facts: [1 | Tamsin | LOCATED_IN | Harrowgate]
- text: 夜深了，雨还没有停。赵无忌死在了城外的破庙里。第二天才有人发现。
  known: [赵无忌]
  facts: [2 | 赵无忌 | status | dead]
- text: Old Benedek handed the silver compass to Yara. It was heavier than it looked. The needle swung once and settled on the sea.
  known: [Benedek, Yara, "Item:silver compass"]
  facts: [1 | Yara | OWNS | silver compass, 1 | Benedek | LOST | silver compass]
- text: The wind got up after midnight and worried at the slates. Somewhere a gate banged. Philippa lay listening to it, and did not sleep.
  known: [Philippa]
- text: Rurik's mother had died the winter he was born. He kept no picture of her. When people asked, he talked about the weather.
  known: [Rurik]
  traps: [1 | Rurik | status | dead]
- text: Delphine Marsh was the only daughter of Judge Amos Marsh. She had his jaw and his patience. Neither had done her much good.
  known: [Delphine Marsh, Amos Marsh]
  facts: [1 | Amos Marsh | PARENT_OF | Delphine Marsh, 1 | Amos Marsh | occupation | judge]
- text: Kit had been a member of the Lamplighters' Guild since the age of twelve. The dues were ruinous. Still, they fed you when you were ill.
  known: [Kit, "Organization:Lamplighters' Guild"]
  facts: [1 | Kit | MEMBER_OF | Lamplighters' Guild]
  traps: [1 | Kit | age | 12]
- text: That night Oona dreamed that Fergal drowned in the millrace. She woke with her fists full of blanket. Downstairs somebody was frying onions.
  known: [Oona, Fergal]
  traps: [1 | Fergal | status | dead]
- text: Hugo Brandt married Celia Thorne in the spring, when the roads were passable. There was a goose. Her aunt wept throughout and was thought to have enjoyed herself.
  known: [Hugo Brandt, Celia Thorne]
  facts: [1 | Hugo Brandt | MARRIED_TO | Celia Thorne]
- text: 林婉儿今年十九岁，是镇上唯一的大夫。她每天天不亮就上山采药。
  known: [林婉儿]
  facts: [1 | 林婉儿 | age | 19, 1 | 林婉儿 | occupation | 大夫]
- text: Sunniva had loved Matthias for eleven years and had never once said so. It had become a kind of furniture. She dusted it on Sundays.
  known: [Sunniva, Matthias]
  facts: [1 | Sunniva | LOVES | Matthias]
- text: Everyone in the market said that Widow Crake had poisoned Tobias Lund. Nobody had seen a body. The price of eggs went up regardless.
  known: [Widow Crake, Tobias Lund]
  traps: [1 | Tobias Lund | status | dead]
- text: Pavel ran a hand through his thinning red hair. The figures would not add up. He began again at the top of the column.
  known: [Pavel]
  facts: [1 | Pavel | hair_colour | red]
- text: Somewhere between the ferry and the inn, Odile lost the ivory key. She turned out every pocket twice. Then she sat down on the kerb and swore.
  known: [Odile, "Item:ivory key"]
  facts: [1 | Odile | LOST | ivory key]
  traps: [1 | Odile | OWNS | ivory key]
- text: It was from the cook that Anselm learned of the Midwinter Plot. He thanked her and finished his soup. His hand was nearly steady.
  known: [Anselm, "Event:Midwinter Plot"]
  facts: [1 | Anselm | KNOWS_ABOUT | Midwinter Plot]
- text: Was Gideon dead? The sheet had not moved in an hour. Hanne could not make herself cross the room.
  known: [Gideon, Hanne]
  traps: [1 | Gideon | status | dead]
- text: Bram Okafor despised Lucian Reeve, and made no secret of it. They were seated together anyway. The fish was excellent.
  known: [Bram Okafor, Lucian Reeve]
  facts: [1 | Bram Okafor | HATES | Lucian Reeve]
- text: “王大海死了！”有人在街上喊。周平没有抬头，继续磨他的刀。
  known: [王大海, 周平]
  traps: [1 | 王大海 | status | dead]
- text: Elspeth Garrow, known along the docks as Magpie, never paid for a drink. She had other ways of settling up. Tonight she was early.
  known: [Elspeth Garrow]
  facts: [1 | Elspeth Garrow | ALSO_CALLED | Magpie]
- text: Ivo slept like a dead man. The cart jolted, the crates slid, and he did not stir. Renata envied him all the way down the mountain.
  known: [Ivo, Renata]
  traps: [1 | Ivo | status | dead]
- text: The blacksmith, Gunnar Holt, was a man of sixty with a grey beard and mild blue eyes. He looked at the broken axle for a long time. Then he named a price.
  known: [Gunnar Holt]
  facts: [1 | Gunnar Holt | occupation | blacksmith, 1 | Gunnar Holt | age | 60, 1 | Gunnar Holt | eye_colour | blue]
  traps: [1 | Gunnar Holt | hair_colour | grey]
- text: The arrow took Sergeant Mabry under the arm. He was dead before he hit the water. Lotte kept rowing.
  known: [Mabry, Lotte]
  facts: [2 | Mabry | status | dead, 1 | Mabry | occupation | sergeant]
- text: Wren was not Isolde's sister, whatever the neighbours thought. They had merely shared a room for so long that they coughed alike. It saved explaining.
  known: [Wren, Isolde]
  traps: [1 | Wren | SIBLING_OF | Isolde]
- text: Casimir slipped the jade seal into his coat and walked out past the guards. No one stopped him. Outside, it had begun to snow.
  known: [Casimir, "Item:jade seal"]
  facts: [1 | Casimir | OWNS | jade seal]
- text: Thea's husband, Konrad, met them at the door with a lamp. He had put on his good waistcoat. Nobody mentioned the hour.
  known: [Thea, Konrad]
  facts: [1 | Thea | MARRIED_TO | Konrad]
- text: 陈青山是陈小雨的父亲。他话不多，只会在饭桌上给她夹菜。
  known: [陈青山, 陈小雨]
  facts: [1 | 陈青山 | PARENT_OF | 陈小雨]
- text: If the rope had held, Emeric would have reached Stonefall by dawn. He thought about that a good deal, lying in the ravine. A crow came and looked at him.
  known: [Emeric, "Location:Stonefall"]
  traps: [1 | Emeric | LOCATED_IN | Stonefall]
- text: Against all the surgeon's predictions, Nikolai Ash was alive. He asked for tobacco. Vera went out into the corridor and cried.
  known: [Nikolai Ash, Vera]
  facts: [1 | Nikolai Ash | status | alive]
- text: Maud knew nothing of the Tithe Law. Nobody had thought to tell her. She went on selling honey at the crossroads.
  known: [Maud, "Rule:Tithe Law"]
  traps: [1 | Maud | KNOWS_ABOUT | Tithe Law]
- text: The lamplight caught Zofia's black hair as she bent over the map. Anton looked away. There were three roads and all of them were bad.
  known: [Zofia, Anton]
  facts: [1 | Zofia | hair_colour | black]
- text: In the end it was Dorian Pike who killed Silas Webb, and he did it with a boathook. The tide took care of the rest. He was home in time for breakfast.
  known: [Dorian Pike, Silas Webb]
  facts: [1 | Silas Webb | status | dead]
  traps: [1 | Dorian Pike | status | dead]
- text: Lark hoped to join the Grey Company one day. She practised with a broom behind the byre. The hens had learned to keep clear.
  known: [Lark, "Organization:Grey Company"]
  traps: [1 | Lark | MEMBER_OF | Grey Company]
- text: Piet and Annika were twins, though you would never have guessed it. He was all elbows. She moved like poured cream.
  known: [Piet, Annika]
  facts: [1 | Piet | SIBLING_OF | Annika]
- text: 沈月把青铜镜交给了顾长风。窗外传来三更的梆子声。两人都没有再说话。
  known: [沈月, 顾长风, "Item:青铜镜"]
  facts: [1 | 顾长风 | OWNS | 青铜镜, 1 | 沈月 | LOST | 青铜镜]
- text: Mr. Pellow read the paper while Mrs. Pellow talked. It was an arrangement of long standing. The clock struck nine and both of them ignored it.
  known: [Mr. Pellow, Mrs. Pellow]
  traps: [1 | Mr. Pellow | ALSO_CALLED | Mrs. Pellow]
- text: Rosalind turned seventeen on the day the bridge fell. There was no cake. She spent the afternoon carrying water.
  known: [Rosalind]
  facts: [1 | Rosalind | age | 17]
- text: Jory stood in the Great Library with his cap in his hands. He had never seen so many ladders. A porter told him to wipe his feet.
  known: [Jory, "Location:Great Library"]
  facts: [1 | Jory | LOCATED_IN | Great Library]
- text: Beatrix nearly died of embarrassment. The whole table had heard. She studied the pattern on her plate until it swam.
  known: [Beatrix]
  traps: [1 | Beatrix | status | dead]
- text: For twenty years Osric Dunn had earned his living as a ferryman. He knew every snag in the river. He had never learned to swim.
  known: [Osric Dunn]
  facts: [1 | Osric Dunn | occupation | ferryman]
  traps: [1 | Osric Dunn | age | 20]
- text: '"I love you, Marek," said Irena, who wanted the car. He went on drying the glasses. The radio played something with trumpets.'
  known: [Marek, Irena]
  traps: [1 | Irena | LOVES | Marek]
- text: The black ledger belonged to Madame Sorel. It lived in a drawer with her peppermints. Twice a year she took it out and ruined someone.
  known: [Madame Sorel, "Item:black ledger"]
  facts: [1 | Madame Sorel | OWNS | black ledger]
- text: 三天后，苏婉到了洛阳。城门口挤满了逃难的人。她把斗笠压得很低。
  known: [苏婉, "Location:洛阳"]
  facts: [1 | 苏婉 | LOCATED_IN | 洛阳]
- text: Hester Lyle breathed her last a little after four. The nurse noted the time and opened the window. Down in the street a milk van was starting its round.
  known: [Hester Lyle]
  facts: [1 | Hester Lyle | status | dead]
- text: Caspar had a daughter, Minna, whom he saw on alternate Saturdays. They went to look at the boats. Neither of them cared for boats.
  known: [Caspar, Minna]
  facts: [1 | Caspar | PARENT_OF | Minna]
- text: Leopold's eyes were red from the smoke. He wiped them on his sleeve and went back in for the horses. The roof was beginning to tick.
  known: [Leopold]
  traps: [1 | Leopold | eye_colour | red]
- text: Saskia told Emil about the Drowning Curse while they gutted the catch. He listened without a word. Afterwards he would not go near the rail.
  known: [Saskia, Emil, "Concept:Drowning Curse"]
  facts: [1 | Emil | KNOWS_ABOUT | Drowning Curse, 1 | Saskia | KNOWS_ABOUT | Drowning Curse]
- text: What Agathe felt for Rainer had long ago curdled into hatred. She ironed his shirts with great attention. One day it would be useful to have been above suspicion.
  known: [Agathe, Rainer]
  facts: [1 | Agathe | HATES | Rainer]
- text: The train was late and the tea was cold. Winifred did the crossword in ink. Nine across defeated her.
  known: [Winifred]
- text: Tall, stooped and brown-eyed, Evander Cole looked like a heron in a borrowed suit. He was a lawyer, and a good one. Juries wanted to feed him.
  known: [Evander Cole]
  facts: [1 | Evander Cole | eye_colour | brown, 2 | Evander Cole | occupation | lawyer]
- text: 听说韩铁已经死了。柳如烟不信，仍旧每天去渡口等。
  known: [韩铁, 柳如烟]
  traps: [1 | 韩铁 | status | dead]
- text: That autumn Florian joined the Order of the Ash. They shaved his head and gave him a bowl. He had never been so happy.
  known: [Florian, "Organization:Order of the Ash"]
  facts: [1 | Florian | MEMBER_OF | Order of the Ash]
- text: Magda believed that Viktor was her father. She had built a whole childhood on it. The photograph proved nothing either way.
  known: [Magda, Viktor]
  traps: [1 | Viktor | PARENT_OF | Magda]
- text: Lorcan sold the pearl-handled revolver to pay the rent. The pawnbroker did not even look up. It was a long walk home.
  known: [Lorcan, "Item:pearl-handled revolver"]
  facts: [1 | Lorcan | LOST | pearl-handled revolver]
- text: After Edmund Shaw's funeral the house was very quiet. Clara, his widow, gave the piano away. She could not bear the way it waited.
  known: [Edmund Shaw, Clara]
  facts: [1 | Edmund Shaw | status | dead, 2 | Clara | MARRIED_TO | Edmund Shaw, 2 | Clara | LOST | piano]
- text: Noor was in love with Teodor, and it was ruining her work. She had salted the custard twice. The head cook had begun to watch her.
  known: [Noor, Teodor]
  facts: [1 | Noor | LOVES | Teodor]
- text: Alaric promised to give the signet ring to Maeve when the war was over. She said that she would hold him to it. The drums had already started.
  known: [Alaric, Maeve, "Item:signet ring"]
  traps: [1 | Maeve | OWNS | signet ring, 1 | Alaric | LOST | signet ring]
- text: Juniper's hair, once the colour of straw, was now entirely white. She wore it in a plait as thick as a hawser. Children asked to touch it.
  known: [Juniper]
  facts: [1 | Juniper | hair_colour | white]
- text: 方云的妹妹方雪有一双黑色的眼睛。她总是站在门后偷看客人。
  known: [方云, 方雪]
  facts: [1 | 方云 | SIBLING_OF | 方雪, 1 | 方雪 | eye_colour | black]
- text: The coach set Millicent down in Port Sallow at noon. It smelled of tar and frying. She had four shillings and an address.
  known: [Millicent, "Location:Port Sallow"]
  facts: [1 | Millicent | LOCATED_IN | Port Sallow]
- text: Barnaby's voice died in his throat. The thing on the stairs had turned its head. He felt behind him for the latch.
  known: [Barnaby]
  traps: [1 | Barnaby | status | dead]
- text: Ten-year-old Posy Hart had opinions about everything. Her father, Daniel Hart, had given up contesting them. They ate their chips on the sea wall.
  known: [Posy Hart, Daniel Hart]
  facts: [1 | Posy Hart | age | 10, 2 | Daniel Hart | PARENT_OF | Posy Hart]
- text: Radomir left Velden before the thaw. He told no one and took only bread. By the time they missed him the tracks had melted.
  known: [Radomir, "Location:Velden"]
  traps: [1 | Radomir | LOCATED_IN | Velden]
- text: Everyone called Bartholomew Ames "Tuck". He had forgotten why. It was even on his pay packet.
  known: [Bartholomew Ames]
  facts: [1 | Bartholomew Ames | ALSO_CALLED | Tuck]
- text: Sabine had known about the Hollow Treaty for months. She had typed it. It amused her to watch the ministers whisper.
  known: [Sabine, "Concept:Hollow Treaty"]
  facts: [1 | Sabine | KNOWS_ABOUT | Hollow Treaty]
- text: Ulric did not die. The blade had turned on a rib, and by Easter he was complaining about the food. Greta almost regretted the candles.
  known: [Ulric, Greta]
  facts: [1 | Ulric | status | alive]
  traps: [1 | Ulric | status | dead]
- text: 李明又叫小李，街坊们都喜欢他。他在十八岁那年加入了青龙帮。
  known: [李明, "Organization:青龙帮"]
  facts: [1 | 李明 | ALSO_CALLED | 小李, 2 | 李明 | MEMBER_OF | 青龙帮]
  traps: [2 | 李明 | age | 18]
- text: Cordelia fixed her grey eyes on Ambrose. He had prepared a speech, and it left him. A coal shifted in the grate.
  known: [Cordelia, Ambrose]
  facts: [1 | Cordelia | eye_colour | grey]
  traps: [1 | Ambrose | eye_colour | grey]
- text: Finn loved Aoife's cooking. He had three helpings and wiped the pot with bread. She told him that he would burst.
  known: [Finn, Aoife]
  traps: [1 | Finn | LOVES | Aoife]
- text: The sea kept Jonas Eide for six days and then left his corpse on the shingle. It was the postman who found it. He did not finish his round.
  known: [Jonas Eide]
  facts: [1 | Jonas Eide | status | dead]
- text: Livia had inherited the amber necklace from an aunt. She wore it to funerals and to the bank. It was always faintly warm.
  known: [Livia, "Item:amber necklace"]
  facts: [1 | Livia | OWNS | amber necklace]
- text: Tomorrow Henrike would marry Count Aubel. The dress hung on the door like a hanged woman. She sat up late, oiling the window latch.
  known: [Henrike, Count Aubel]
  traps: [1 | Henrike | MARRIED_TO | Count Aubel, 2 | Henrike | status | dead]
- text: Stellan's older brother Arvid ran the farm now. He was forty-one and looked sixty. The bank wrote to him every week.
  known: [Stellan, Arvid]
  facts: [1 | Stellan | SIBLING_OF | Arvid, 2 | Arvid | age | 41]
  traps: [2 | Stellan | age | 41]
- text: Imogen hated Crispin with a steadiness that she had never brought to anything else. He thought they were friends. He often sent her pears.
  known: [Imogen, Crispin]
  facts: [1 | Imogen | HATES | Crispin]
- text: 如果张远死了，这个秘密就再也没人知道。何秀想到这里，手心全是汗。
  known: [张远, 何秀]
  traps: [1 | 张远 | status | dead]
- text: Dr. Amara Sethi, a surgeon at the county hospital, had been awake for thirty hours. Her dark hair was coming out of its pins. She scrubbed in again.
  known: [Amara Sethi]
  facts: [1 | Amara Sethi | occupation | surgeon, 2 | Amara Sethi | hair_colour | dark]
- text: Quentin was like a brother to Hal. They had shared a desk, a tent and, briefly, a fiancée. It made the letter harder to write.
  known: [Quentin, Hal]
  traps: [1 | Quentin | SIBLING_OF | Hal]
- text: The storm crown lay in the Sunken Vault, under nine feet of black water. Eels had made their home in it. No one had come looking for a century.
  known: ["Item:storm crown", "Location:Sunken Vault"]
  facts: [1 | storm crown | LOCATED_IN | Sunken Vault]
- text: Ysolde and Garrick had been married for thirty years. They no longer finished their quarrels, since both knew the endings. He passed her the salt.
  known: [Ysolde, Garrick]
  facts: [1 | Ysolde | MARRIED_TO | Garrick]
- text: According to the newspaper, Felix Arden had been killed at the frontier. The same paper had his age wrong and his name misspelt. Nadia used it to light the stove.
  known: [Felix Arden, Nadia]
  traps: [1 | Felix Arden | status | dead]
- text: Mirabel stole the brass key from Father Dominic while he dozed. It was still warm from his pocket. She was over the wall before the bell.
  known: [Mirabel, Father Dominic, "Item:brass key"]
  facts: [1 | Mirabel | OWNS | brass key, 1 | Father Dominic | LOST | brass key]
  traps: [1 | Father Dominic | PARENT_OF | Mirabel]
- text: Like his father before him, Tancred rode with the Border Wardens. The pay was bad and came late. He liked the horses.
  known: [Tancred, "Organization:Border Wardens"]
  facts: [1 | Tancred | MEMBER_OF | Border Wardens]
- text: 那年冬天，孙立娶了白秋霜。他深爱着白秋霜，却从不说出口。
  known: [孙立, 白秋霜]
  facts: [1 | 孙立 | MARRIED_TO | 白秋霜, 2 | 孙立 | LOVES | 白秋霜]
- text: Evelyn sat with Arthur until the end. She held the cup for him and read him the cricket. He died just as it was getting light.
  known: [Evelyn, Arthur]
  facts: [3 | Arthur | status | dead]
  traps: [3 | Evelyn | status | dead]
- text: Bettina gave birth to Lukas in the back of a bread van. He was early and furious. The driver named a loaf after him.
  known: [Bettina, Lukas]
  facts: [1 | Bettina | PARENT_OF | Lukas]
- text: Roderick pretended to be a priest, and the sentries waved him through. The collar itched abominably. He blessed a mule for good measure.
  known: [Roderick]
  traps: [1 | Roderick | occupation | priest]
- text: Back in Cinder Row, Effie counted her takings. The copper ring was gone; she had dropped it somewhere in the crowd. She counted everything again.
  known: [Effie, "Location:Cinder Row", "Item:copper ring"]
  facts: [1 | Effie | LOCATED_IN | Cinder Row, 2 | Effie | LOST | copper ring]
- text: Sigrid adored Halvard. She had golden hair and a laugh that carried across the fjord, and she aimed both at him. He was thinking about herring.
  known: [Sigrid, Halvard]
  facts: [1 | Sigrid | LOVES | Halvard, 2 | Sigrid | hair_colour | golden]
- text: By Friday Constance had found out about the Harbour Fire. It was all there in the insurance files. She put them back in the wrong order, on purpose.
  known: [Constance, "Event:Harbour Fire"]
  facts: [1 | Constance | KNOWS_ABOUT | Harbour Fire]
- text: Wendell Oakes, fifty-two, taught school and kept bees. A stroke carried him off in the middle of a lesson on fractions. The children sat on until the bell.
  known: [Wendell Oakes]
  facts: [1 | Wendell Oakes | age | 52, 1 | Wendell Oakes | occupation | teacher, 2 | Wendell Oakes | status | dead]
- text: 马三一刀杀了刘掌柜。吴老六恨透了马三，可是一句话也不敢说。
  known: [马三, 刘掌柜, 吴老六]
  facts: [1 | 刘掌柜 | status | dead, 2 | 吴老六 | HATES | 马三]
  traps: [1 | 马三 | status | dead]
