CREATE TABLE tabletop_deliveries (
	digest TEXT NOT NULL, 
	room INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (digest)
)
 WITHOUT ROWID

;
INSERT INTO "tabletop_deliveries" VALUES('15e6b93ed224a1b09103ad690781d940',3,1061.0);
INSERT INTO "tabletop_deliveries" VALUES('168918f490132ec2403baf1c9c24e658',3,1030.0);
INSERT INTO "tabletop_deliveries" VALUES('1f64c09a8bfbb16a806b0c2c35aa6ccd',1,1000.0);
INSERT INTO "tabletop_deliveries" VALUES('30d9eeac46fb11dc46093af9bc68b2fb',3,1030.0);
INSERT INTO "tabletop_deliveries" VALUES('37616bab8fa15b0abc110ac818c884f8',1,1000.0);
INSERT INTO "tabletop_deliveries" VALUES('4285f71c8acc79ff1e30127c1e9dab8c',1,1000.0);
INSERT INTO "tabletop_deliveries" VALUES('4dae91c5d3fd9f0d267f773d4259c240',3,1030.0);
INSERT INTO "tabletop_deliveries" VALUES('52a1462e2a6de46e9c065d215811a0dc',3,1030.0);
INSERT INTO "tabletop_deliveries" VALUES('5585437a478f3883142b285373ba287d',1,1012.0);
INSERT INTO "tabletop_deliveries" VALUES('5afee256aba250c7ca4b9f28c152ac7d',1,1000.0);
INSERT INTO "tabletop_deliveries" VALUES('8345f30bd5e352627d69f0a2537df536',4,1066.0);
INSERT INTO "tabletop_deliveries" VALUES('83fb8f3eba79d6ea4c4c66ef59c9e25e',2,1030.0);
INSERT INTO "tabletop_deliveries" VALUES('8e00f6594eab45dcbc3466c79677ca8d',3,1030.0);
INSERT INTO "tabletop_deliveries" VALUES('b6bd2c10a5aa9d7324b18b28732fb6a6',4,1066.0);
INSERT INTO "tabletop_deliveries" VALUES('b89c6344cc3e1a4ee6001f91bcfbf1a6',1,1000.0);
INSERT INTO "tabletop_deliveries" VALUES('baf1c0cad5664910545d31f62ac64dc9',3,1030.0);
INSERT INTO "tabletop_deliveries" VALUES('bcb98edcc3de27a9dea3d7fea5a50b7b',3,1030.0);
INSERT INTO "tabletop_deliveries" VALUES('c5d62d0f0c534bf66369cae18af9c859',2,1030.0);
INSERT INTO "tabletop_deliveries" VALUES('ce93582b2e36689a468288d7aa1379a4',3,1030.0);
INSERT INTO "tabletop_deliveries" VALUES('d0982fa975bcad33c1eb1ef302407a23',1,1000.0);
INSERT INTO "tabletop_deliveries" VALUES('d5dc211df321823fb6f0f94abf256892',1,1006.0);
INSERT INTO "tabletop_deliveries" VALUES('e398a6d506efc1eec00114bc02e18253',2,1030.0);
INSERT INTO "tabletop_deliveries" VALUES('e891bcfde699017bd9c9a13f9552c479',4,1066.0);
INSERT INTO "tabletop_deliveries" VALUES('ee1429ba2b43968dea9363fbd27c78ef',4,1066.0);
INSERT INTO "tabletop_deliveries" VALUES('f032fa0194a24495da097bc4918e02c6',3,1030.0);
CREATE TABLE tabletop_entries (
	token TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	entry TEXT NOT NULL, 
	PRIMARY KEY (token, position)
)
 WITHOUT ROWID

;
INSERT INTO "tabletop_entries" VALUES('94433c6ed17f649e',0,'{"by": "chance", "event": {"type": "set_aside", "card": "3S"}}');
INSERT INTO "tabletop_entries" VALUES('94433c6ed17f649e',1,'{"by": "chance", "event": {"type": "set_aside", "card": "10C"}}');
INSERT INTO "tabletop_entries" VALUES('94433c6ed17f649e',2,'{"by": "chance", "event": {"type": "set_aside", "card": "QD"}}');
INSERT INTO "tabletop_entries" VALUES('94433c6ed17f649e',3,'{"by": "chance", "event": {"type": "set_aside", "card": "10D"}}');
INSERT INTO "tabletop_entries" VALUES('94433c6ed17f649e',4,'{"by": "chance", "event": {"type": "set_aside", "card": "JS"}}');
INSERT INTO "tabletop_entries" VALUES('94433c6ed17f649e',5,'{"by": "chance", "event": {"type": "set_aside", "card": "8C"}}');
INSERT INTO "tabletop_entries" VALUES('94433c6ed17f649e',6,'{"by": "chance", "event": {"type": "hide", "card": "KC"}}');
INSERT INTO "tabletop_entries" VALUES('94433c6ed17f649e',7,'{"by": "chance", "event": {"type": "cast", "card": "AH"}}');
INSERT INTO "tabletop_entries" VALUES('94433c6ed17f649e',8,'{"by": "chance", "event": {"type": "cast", "card": "AS"}}');
INSERT INTO "tabletop_entries" VALUES('94433c6ed17f649e',9,'{"by": "chance", "event": {"type": "cast", "card": "AD"}}');
INSERT INTO "tabletop_entries" VALUES('94433c6ed17f649e',10,'{"by": "chance", "event": {"type": "cast", "card": "AC"}}');
INSERT INTO "tabletop_entries" VALUES('94433c6ed17f649e',11,'{"by": "chance", "event": {"type": "deal", "card": "JH"}}');
INSERT INTO "tabletop_entries" VALUES('94433c6ed17f649e',12,'{"by": "chance", "event": {"type": "deal", "card": "9C"}}');
INSERT INTO "tabletop_entries" VALUES('94433c6ed17f649e',13,'{"by": "chance", "event": {"type": "deal", "card": "2S"}}');
INSERT INTO "tabletop_entries" VALUES('94433c6ed17f649e',14,'{"by": "chance", "event": {"type": "deal", "card": "5S"}}');
INSERT INTO "tabletop_entries" VALUES('94433c6ed17f649e',15,'{"by": "chance", "event": {"type": "deal", "card": "9H"}}');
INSERT INTO "tabletop_entries" VALUES('94433c6ed17f649e',16,'{"by": "chance", "event": {"type": "deal", "card": "2D"}}');
INSERT INTO "tabletop_entries" VALUES('94433c6ed17f649e',17,'{"by": "chance", "event": {"type": "deal", "card": "5C"}}');
INSERT INTO "tabletop_entries" VALUES('94433c6ed17f649e',18,'{"by": "chance", "event": {"type": "deal", "card": "QS"}}');
INSERT INTO "tabletop_entries" VALUES('94433c6ed17f649e',19,'{"by": "chance", "event": {"type": "deal", "card": "3C"}}');
INSERT INTO "tabletop_entries" VALUES('94433c6ed17f649e',20,'{"by": "chance", "event": {"type": "deal", "card": "6D"}}');
INSERT INTO "tabletop_entries" VALUES('94433c6ed17f649e',21,'{"by": 0, "event": {"type": "take", "target": 1}}');
INSERT INTO "tabletop_entries" VALUES('94433c6ed17f649e',22,'{"by": "chance", "event": {"type": "blind_pick", "card": "2D"}}');
INSERT INTO "tabletop_entries" VALUES('94433c6ed17f649e',23,'{"by": 1, "event": {"type": "draw"}}');
INSERT INTO "tabletop_entries" VALUES('94433c6ed17f649e',24,'{"by": "chance", "event": {"type": "top_card", "card": "6S"}}');
INSERT INTO "tabletop_entries" VALUES('94433c6ed17f649e',25,'{"by": 2, "event": {"type": "draw"}}');
INSERT INTO "tabletop_entries" VALUES('94433c6ed17f649e',26,'{"by": "chance", "event": {"type": "top_card", "card": "QH"}}');
INSERT INTO "tabletop_entries" VALUES('a59b21eab4a80b26',0,'{"by": 0, "event": {"type": "lay_out", "row": ["large_cheese", "bacon", "small_cheese", "black_cat", "chocolate"]}}');
INSERT INTO "tabletop_entries" VALUES('a59b21eab4a80b26',1,'{"by": 0, "event": {"type": "cover"}}');
INSERT INTO "tabletop_entries" VALUES('a59b21eab4a80b26',2,'{"by": 0, "event": {"type": "move", "hat": 0, "to": 1}}');
INSERT INTO "tabletop_entries" VALUES('a59b21eab4a80b26',3,'{"by": 0, "event": {"type": "move", "hat": 2, "to": 3}}');
INSERT INTO "tabletop_entries" VALUES('a59b21eab4a80b26',4,'{"by": 0, "event": {"type": "ask", "item": "bacon"}}');
INSERT INTO "tabletop_entries" VALUES('a59b21eab4a80b26',5,'{"by": 1, "event": {"type": "run", "hat": 0}}');
INSERT INTO "tabletop_entries" VALUES('b1fc815aeb061272',0,'{"by": "chance", "event": {"type": "set_aside", "card": "KS"}}');
INSERT INTO "tabletop_entries" VALUES('b1fc815aeb061272',1,'{"by": "chance", "event": {"type": "set_aside", "card": "4S"}}');
INSERT INTO "tabletop_entries" VALUES('b1fc815aeb061272',2,'{"by": "chance", "event": {"type": "set_aside", "card": "KC"}}');
INSERT INTO "tabletop_entries" VALUES('b1fc815aeb061272',3,'{"by": "chance", "event": {"type": "set_aside", "card": "JD"}}');
INSERT INTO "tabletop_entries" VALUES('b1fc815aeb061272',4,'{"by": "chance", "event": {"type": "set_aside", "card": "6C"}}');
INSERT INTO "tabletop_entries" VALUES('b1fc815aeb061272',5,'{"by": "chance", "event": {"type": "set_aside", "card": "JS"}}');
INSERT INTO "tabletop_entries" VALUES('b1fc815aeb061272',6,'{"by": "chance", "event": {"type": "hide", "card": "8D"}}');
INSERT INTO "tabletop_entries" VALUES('b1fc815aeb061272',7,'{"by": "chance", "event": {"type": "cast", "card": "AH"}}');
INSERT INTO "tabletop_entries" VALUES('b1fc815aeb061272',8,'{"by": "chance", "event": {"type": "cast", "card": "AS"}}');
INSERT INTO "tabletop_entries" VALUES('b1fc815aeb061272',9,'{"by": "chance", "event": {"type": "cast", "card": "AD"}}');
INSERT INTO "tabletop_entries" VALUES('b1fc815aeb061272',10,'{"by": "chance", "event": {"type": "cast", "card": "AC"}}');
INSERT INTO "tabletop_entries" VALUES('b1fc815aeb061272',11,'{"by": "chance", "event": {"type": "deal", "card": "5D"}}');
INSERT INTO "tabletop_entries" VALUES('b1fc815aeb061272',12,'{"by": "chance", "event": {"type": "deal", "card": "9D"}}');
INSERT INTO "tabletop_entries" VALUES('b1fc815aeb061272',13,'{"by": "chance", "event": {"type": "deal", "card": "6H"}}');
INSERT INTO "tabletop_entries" VALUES('b1fc815aeb061272',14,'{"by": "chance", "event": {"type": "deal", "card": "10D"}}');
INSERT INTO "tabletop_entries" VALUES('b1fc815aeb061272',15,'{"by": "chance", "event": {"type": "deal", "card": "QD"}}');
INSERT INTO "tabletop_entries" VALUES('b1fc815aeb061272',16,'{"by": "chance", "event": {"type": "deal", "card": "2S"}}');
INSERT INTO "tabletop_entries" VALUES('b1fc815aeb061272',17,'{"by": "chance", "event": {"type": "deal", "card": "JH"}}');
INSERT INTO "tabletop_entries" VALUES('b1fc815aeb061272',18,'{"by": "chance", "event": {"type": "deal", "card": "JC"}}');
INSERT INTO "tabletop_entries" VALUES('b1fc815aeb061272',19,'{"by": "chance", "event": {"type": "deal", "card": "8C"}}');
INSERT INTO "tabletop_entries" VALUES('b1fc815aeb061272',20,'{"by": "chance", "event": {"type": "deal", "card": "3C"}}');
INSERT INTO "tabletop_entries" VALUES('f47dea492a01fb31',0,'{"by": 0, "event": {"type": "lay_out", "row": ["chocolate", "black_cat", "small_cheese", "bacon", "large_cheese"]}}');
CREATE TABLE tabletop_matches (
	number INTEGER NOT NULL, 
	token TEXT NOT NULL, 
	room INTEGER NOT NULL, 
	head TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	started DOUBLE, 
	ended DOUBLE, 
	players TEXT, 
	outcome TEXT, 
	PRIMARY KEY (number), 
	UNIQUE (token)
);
INSERT INTO "tabletop_matches" VALUES(1,'94433c6ed17f649e',1,'{"format": 1, "game": "blame-the-cat", "rules_version": 1, "players": ["Ann", "Bo", "Cy", "Di"], "variants": [{"name": "turn-limit", "turns": 3}], "seed": "54da0e26a2d6156980049faf85d741bb", "events": []}',1012.0,1000.0,1012.0,'[{"name":"Ann","user":"Ann"},{"name":"Bo","user":"Bo"},{"name":"Cy","user":"Cy"},{"name":"Di","user":"Di"}]','{"winners":[],"reason":"turn-limit"}');
INSERT INTO "tabletop_matches" VALUES(2,'a59b21eab4a80b26',3,'{"format": 1, "game": "black-cat", "rules_version": 1, "players": ["Ann", "Bo", "Cy"], "variants": [], "seed": "edb08080979ca12d77cf2b490fc46a99", "events": []}',1030.0,1030.0,NULL,NULL,NULL);
INSERT INTO "tabletop_matches" VALUES(3,'f47dea492a01fb31',4,'{"format": 1, "game": "black-cat", "rules_version": 1, "players": ["Ann", "Bo", "Cy"], "variants": [], "seed": "72b535d6a6d894b2a203e4389b99e388", "events": []}',1066.0,1066.0,NULL,NULL,NULL);
INSERT INTO "tabletop_matches" VALUES(4,'b1fc815aeb061272',5,'{"format": 1, "game": "blame-the-cat", "rules_version": 1, "players": ["Zo\u00eb", "Bot", "Bot 2", "Bot 3"], "variants": [{"name": "turn-limit", "turns": 8}], "seed": "69d384ad7b9199a1615a575c232c090e", "events": []}',1100.0,1100.0,NULL,NULL,NULL);
CREATE TABLE tabletop_members (
	room INTEGER NOT NULL, 
	person TEXT NOT NULL, 
	active BOOLEAN NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (room, person)
);
INSERT INTO "tabletop_members" VALUES(1,'Ann',0,1012.0);
INSERT INTO "tabletop_members" VALUES(1,'Bo',0,1012.0);
INSERT INTO "tabletop_members" VALUES(1,'Cy',0,1012.0);
INSERT INTO "tabletop_members" VALUES(1,'Di',0,1012.0);
INSERT INTO "tabletop_members" VALUES(2,'Hal',1,1030.0);
INSERT INTO "tabletop_members" VALUES(3,'Ann',1,1030.0);
INSERT INTO "tabletop_members" VALUES(3,'Bo',1,1030.0);
INSERT INTO "tabletop_members" VALUES(3,'Cy',1,1030.0);
INSERT INTO "tabletop_members" VALUES(4,'Ann',1,1066.0);
INSERT INTO "tabletop_members" VALUES(4,'Bo',1,1066.0);
INSERT INTO "tabletop_members" VALUES(4,'Cy',1,1066.0);
INSERT INTO "tabletop_members" VALUES(5,'web:0f007385b6f9d4b7eeb2748605afe1a9',1,1100.0);
CREATE TABLE tabletop_messages (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	room INTEGER NOT NULL, 
	replaces INTEGER, 
	ref TEXT, 
	at DOUBLE NOT NULL
);
INSERT INTO "tabletop_messages" VALUES(1,1,NULL,'ref-1',1000.0);
INSERT INTO "tabletop_messages" VALUES(2,1,NULL,'ref-2',1000.0);
INSERT INTO "tabletop_messages" VALUES(3,1,NULL,'ref-3',1000.0);
INSERT INTO "tabletop_messages" VALUES(4,1,NULL,'ref-4',1000.0);
INSERT INTO "tabletop_messages" VALUES(5,1,NULL,'ref-5',1000.0);
INSERT INTO "tabletop_messages" VALUES(6,1,NULL,'ref-6',1000.0);
INSERT INTO "tabletop_messages" VALUES(7,1,NULL,'ref-7',1000.0);
INSERT INTO "tabletop_messages" VALUES(8,1,NULL,'ref-8',1003.0);
INSERT INTO "tabletop_messages" VALUES(9,1,NULL,'ref-9',1006.0);
INSERT INTO "tabletop_messages" VALUES(10,1,NULL,'ref-10',1006.0);
INSERT INTO "tabletop_messages" VALUES(11,1,NULL,'ref-11',1006.0);
INSERT INTO "tabletop_messages" VALUES(12,1,NULL,'ref-12',1012.0);
INSERT INTO "tabletop_messages" VALUES(13,1,NULL,'ref-13',1012.0);
INSERT INTO "tabletop_messages" VALUES(14,2,NULL,'ref-14',1030.0);
INSERT INTO "tabletop_messages" VALUES(15,3,NULL,'ref-15',1030.0);
INSERT INTO "tabletop_messages" VALUES(16,3,NULL,'ref-16',1030.0);
INSERT INTO "tabletop_messages" VALUES(17,3,NULL,'ref-17',1030.0);
INSERT INTO "tabletop_messages" VALUES(18,3,NULL,'ref-18',1030.0);
INSERT INTO "tabletop_messages" VALUES(19,3,NULL,'ref-19',1030.0);
INSERT INTO "tabletop_messages" VALUES(20,3,NULL,'ref-20',1030.0);
INSERT INTO "tabletop_messages" VALUES(21,2,NULL,'ref-21',1033.0);
INSERT INTO "tabletop_messages" VALUES(22,3,NULL,'ref-22',1033.0);
INSERT INTO "tabletop_messages" VALUES(23,2,14,'ref-14',1036.0);
INSERT INTO "tabletop_messages" VALUES(24,3,NULL,'ref-24',1036.0);
INSERT INTO "tabletop_messages" VALUES(25,3,24,'ref-24',1039.0);
INSERT INTO "tabletop_messages" VALUES(26,3,25,'ref-24',1046.0);
INSERT INTO "tabletop_messages" VALUES(27,3,NULL,'ref-27',1049.0);
INSERT INTO "tabletop_messages" VALUES(28,3,27,'ref-27',1052.0);
INSERT INTO "tabletop_messages" VALUES(29,3,28,'ref-27',1055.0);
INSERT INTO "tabletop_messages" VALUES(30,3,29,'ref-27',1058.0);
INSERT INTO "tabletop_messages" VALUES(31,3,NULL,'ref-31',1061.0);
INSERT INTO "tabletop_messages" VALUES(32,3,NULL,'ref-32',1064.0);
INSERT INTO "tabletop_messages" VALUES(33,4,NULL,'ref-33',1066.0);
INSERT INTO "tabletop_messages" VALUES(34,4,NULL,'ref-34',1066.0);
INSERT INTO "tabletop_messages" VALUES(35,4,NULL,'ref-35',1069.0);
INSERT INTO "tabletop_messages" VALUES(36,4,NULL,NULL,1100.0);
INSERT INTO "tabletop_messages" VALUES(37,4,NULL,NULL,1100.0);
CREATE TABLE tabletop_names (
	person TEXT NOT NULL, 
	room INTEGER NOT NULL, 
	token TEXT NOT NULL, 
	name TEXT NOT NULL
);
INSERT INTO "tabletop_names" VALUES('Ann',1,'94433c6ed17f649e','Ann');
INSERT INTO "tabletop_names" VALUES('Bo',1,'94433c6ed17f649e','Bo');
INSERT INTO "tabletop_names" VALUES('Cy',1,'94433c6ed17f649e','Cy');
INSERT INTO "tabletop_names" VALUES('Di',1,'94433c6ed17f649e','Di');
INSERT INTO "tabletop_names" VALUES('Hal',2,'0d21f6d165ccea87','Hal');
INSERT INTO "tabletop_names" VALUES('Ann',3,'a59b21eab4a80b26','Ann');
INSERT INTO "tabletop_names" VALUES('Bo',3,'a59b21eab4a80b26','Bo');
INSERT INTO "tabletop_names" VALUES('Cy',3,'a59b21eab4a80b26','Cy');
INSERT INTO "tabletop_names" VALUES('Ann',4,'f47dea492a01fb31','Ann');
INSERT INTO "tabletop_names" VALUES('Bo',4,'f47dea492a01fb31','Bo');
INSERT INTO "tabletop_names" VALUES('Cy',4,'f47dea492a01fb31','Cy');
INSERT INTO "tabletop_names" VALUES('web:0f007385b6f9d4b7eeb2748605afe1a9',5,'b1fc815aeb061272','Zoë');
CREATE TABLE tabletop_rooms (
	number INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	state TEXT NOT NULL, 
	due DOUBLE, 
	front_end TEXT NOT NULL, 
	chat TEXT NOT NULL, 
	version BIGINT NOT NULL, 
	at DOUBLE NOT NULL, 
	lease DOUBLE, 
	PRIMARY KEY (number), 
	UNIQUE (name)
);
INSERT INTO "tabletop_rooms" VALUES(1,'finished','{"stage":"finished","token":"94433c6ed17f649e","game":"blame-the-cat","variants":[{"name":"turn-limit","turns":3}],"players":[{"name":"Ann","user":"Ann"},{"name":"Bo","user":"Bo"},{"name":"Cy","user":"Cy"},{"name":"Di","user":"Di"}],"length":27,"ending":"played-out","host":"Ann"}',NULL,'chat','{"outbox":{"room":{"lobby":1,"last":12,"hold":3,"free_at":1015.0},"users":{"Cy":{}},"has_refs":true},"token":"94433c6ed17f649e","stage":"finished","parting":["Ann (the Cat, hearts): 5 cards, blame 0\nBo (spades): 2 cards, blame 0\nCy (diamonds): 3 cards, blame 0\nDi (clubs): 2 cards, blame 0\nPile: 29. Played: none.\nTurns left: 0.","Ann (the Cat, hearts): 5 cards, blame 0\nBo (spades): 2 cards, blame 0\nCy (diamonds): 3 cards, blame 0\nDi (clubs): 2 cards, blame 0\nPile: 29. Played: none.\nYour hand: 9C 2D JH 2S 5S.\nTurns left: 0.","Ann (the Cat, hearts): 5 cards, blame 0\nBo (spades): 2 cards, blame 0\nCy (diamonds): 3 cards, blame 0\nDi (clubs): 2 cards, blame 0\nPile: 29. Played: none.\nYour hand: 9H 6S.\nTurns left: 0.","Ann (the Cat, hearts): 5 cards, blame 0\nBo (spades): 2 cards, blame 0\nCy (diamonds): 3 cards, blame 0\nDi (clubs): 2 cards, blame 0\nPile: 29. Played: none.\nYour hand: 5C QH QS.\nTurns left: 0.","Ann (the Cat, hearts): 5 cards, blame 0\nBo (spades): 2 cards, blame 0\nCy (diamonds): 3 cards, blame 0\nDi (clubs): 2 cards, blame 0\nPile: 29. Played: none.\nYour hand: 3C 6D.\nTurns left: 0."]}',22,1012.0,NULL);
INSERT INTO "tabletop_rooms" VALUES(2,'lobby','{"stage":"lobby","token":"0d21f6d165ccea87","game":"goofspiel","options":{"cards":4},"players":[{"name":"Hal","user":"Hal"},{"name":"Bot","bot":"easy"}],"due":2230.0,"host":"Hal"}',2230.0,'chat','{"outbox":{"room":{"lobby":23,"last":23,"hold":3,"free_at":1039.0},"has_refs":true},"language":"de","token":"0d21f6d165ccea87","stage":"lobby","lobby":"Ein Tisch ist offen: Goofspiel\nCards for each player: 4\nPlatz 0: Hal\nPlatz 1: Bot (easy)\nSag ''hilfe'' für Anleitung, Plätze und Varianten."}',8,1036.0,NULL);
INSERT INTO "tabletop_rooms" VALUES(3,'r','{"stage":"playing","token":"a59b21eab4a80b26","game":"black-cat","players":[{"name":"Ann","user":"Ann"},{"name":"Bo","user":"Bo"},{"name":"Cy","user":"Cy"}],"length":6,"referee":{"format":1,"places":[{},{},{}],"progress":{"steps":6,"prompt":"cb9287b593fc1ebc"},"pace":3.0,"now":1061.0,"deadline":120.0,"self_paced":true,"stage":"open","decision":{"opened":1061.0,"deadline":120.0}},"due":1151.0,"host":"Ann"}',1151.0,'chat','{"outbox":{"room":{"repeats":1,"lobby":15,"last":32,"hold":3,"free_at":1067.0},"has_refs":true},"token":"a59b21eab4a80b26","stage":"playing"}',36,1064.0,NULL);
INSERT INTO "tabletop_rooms" VALUES(4,'waiting','{"stage":"playing","token":"f47dea492a01fb31","game":"black-cat","players":[{"name":"Ann","user":"Ann"},{"name":"Bo","user":"Bo"},{"name":"Cy","user":"Cy"}],"length":1,"referee":{"format":1,"places":[{},{},{}],"progress":{"steps":1,"prompt":"e4a8959d238dd9f4"},"pace":3.0,"now":1100.0,"deadline":120.0,"self_paced":true},"host":"Ann"}',1130.0,'chat','{"outbox":{"room":{"waiting":[{"text":"Round 1. Remember the row: 1 chocolate, 2 black cat, 3 small cheese, 4 bacon, 5 large cheese.","lasting":"","seconds":5.0,"awaited":true}],"footer":{"text":"Round 1. Cheese: Bo 3, Cy 3; supply 34.\nWaiting for Ann.","buttons":[{"label":"My view","command":"@4.f47dea492a01fb31.look"}],"awaited":true},"shown":{"text":"…","lasting":"","id":36},"lobby":33,"last":36,"hold":3,"free_at":1103.0},"offered":[{"text":"…","lasting":"","awaited":true,"id":36,"nonce":"f8d85a027963e549","first_offered":1100.0,"last_offered":1100.0},{"text":"Black Cat\nYour move. Type ''cover'' when the mice have seen the row.","user":"Ann","buttons":[{"label":"cover","command":"@4.025064680690b815.!e8f4175fac2a"}],"awaited":true,"id":37,"nonce":"2e0c2a22c2a56f77","first_offered":1100.0,"last_offered":1100.0}],"has_refs":true},"token":"f47dea492a01fb31","stage":"playing","showing":true}',9,1100.0,NULL);
INSERT INTO "tabletop_rooms" VALUES(5,'abcdefghjkmn','{"stage":"playing","token":"b1fc815aeb061272","game":"blame-the-cat","variants":[{"name":"turn-limit","turns":8}],"players":[{"name":"Zoë","user":"web:0f007385b6f9d4b7eeb2748605afe1a9"},{"name":"Bot","bot":"sensible"},{"name":"Bot 2","bot":"sensible"},{"name":"Bot 3","bot":"sensible"}],"asking":[{"id":"93561f8e78f651df","user":"web:412dc46cc9e3cb26f29f7c1415c55634","name":"Bo","seat":3,"lapses":1110.0,"connected":["web:412dc46cc9e3cb26f29f7c1415c55634"]}],"length":21,"referee":{"format":2,"places":[{},{"person":false,"bot":"sensible"},{"person":false,"bot":"sensible"},{"person":false,"bot":"sensible"}],"progress":{"steps":21,"prompt":"0fe4b7896399cc6a","at":1100.0},"pace":1.5,"now":1100.0,"deadline":120.0,"stage":"open","decision":{"opened":1100.0,"deadline":120.0},"speed":2.0,"lag":0.5,"draws":true},"due":1190.0,"host":"web:0f007385b6f9d4b7eeb2748605afe1a9","connected":["web:0f007385b6f9d4b7eeb2748605afe1a9"],"speed":2.0}',1110.0,'web','{}',1,1100.0,NULL);
CREATE TABLE tabletop_schema (
	version INTEGER NOT NULL
);
INSERT INTO "tabletop_schema" VALUES(3);
CREATE TABLE tabletop_spells (
	front_end TEXT NOT NULL, 
	games TEXT NOT NULL, 
	began DOUBLE NOT NULL, 
	ended DOUBLE NOT NULL
);
INSERT INTO "tabletop_spells" VALUES('chat','["black-cat", "black-cat extra-cheese", "black-cat fewer-hats", "black-cat moved-hats", "black-cat play-off", "blame-the-cat", "blame-the-cat one-way-trade", "blame-the-cat reshuffle", "blame-the-cat six-each", "blame-the-cat turn-limit", "goofspiel"]',1000.0,1076.0);
INSERT INTO "tabletop_spells" VALUES('web','["black-cat", "black-cat extra-cheese", "black-cat fewer-hats", "black-cat moved-hats", "black-cat play-off", "blame-the-cat", "blame-the-cat one-way-trade", "blame-the-cat reshuffle", "blame-the-cat six-each", "blame-the-cat turn-limit"]',1100.0,1100.0);
CREATE INDEX ix_tabletop_rooms_due ON tabletop_rooms (due);
CREATE INDEX ix_tabletop_members_latest ON tabletop_members (person, active, at);
CREATE INDEX ix_tabletop_names_person ON tabletop_names (person);
CREATE INDEX ix_tabletop_names_room ON tabletop_names (room);
CREATE INDEX ix_tabletop_matches_room ON tabletop_matches (room);
CREATE INDEX ix_tabletop_messages_room ON tabletop_messages (room);
CREATE INDEX ix_tabletop_deliveries_room ON tabletop_deliveries (room);
CREATE INDEX ix_tabletop_spells_ended ON tabletop_spells (ended);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('tabletop_messages',37);
