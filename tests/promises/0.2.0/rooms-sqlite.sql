CREATE TABLE tabletop_deliveries (
	digest TEXT NOT NULL, 
	room INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO "tabletop_deliveries" VALUES('37616bab8fa15b0abc110ac818c884f8',1,1000.0);
INSERT INTO "tabletop_deliveries" VALUES('4285f71c8acc79ff1e30127c1e9dab8c',1,1000.0);
INSERT INTO "tabletop_deliveries" VALUES('d0982fa975bcad33c1eb1ef302407a23',1,1000.0);
INSERT INTO "tabletop_deliveries" VALUES('5afee256aba250c7ca4b9f28c152ac7d',1,1000.0);
INSERT INTO "tabletop_deliveries" VALUES('1f64c09a8bfbb16a806b0c2c35aa6ccd',1,1000.0);
INSERT INTO "tabletop_deliveries" VALUES('b89c6344cc3e1a4ee6001f91bcfbf1a6',1,1000.0);
INSERT INTO "tabletop_deliveries" VALUES('d5dc211df321823fb6f0f94abf256892',1,1006.0);
INSERT INTO "tabletop_deliveries" VALUES('5585437a478f3883142b285373ba287d',1,1012.0);
INSERT INTO "tabletop_deliveries" VALUES('baff8686411f126e15672f12a2db8cee',1,1018.0);
INSERT INTO "tabletop_deliveries" VALUES('83fb8f3eba79d6ea4c4c66ef59c9e25e',2,1036.0);
INSERT INTO "tabletop_deliveries" VALUES('d9a8f475de9479ee9ad40fc4795f357e',2,1036.0);
INSERT INTO "tabletop_deliveries" VALUES('1f83e30a823ed4b9905ad299dc350eb6',2,1036.0);
INSERT INTO "tabletop_deliveries" VALUES('fe68b6a6926d606f84feebbcd94f67e1',2,1036.0);
INSERT INTO "tabletop_deliveries" VALUES('ea31c463fdae9a9937ac6f92aaa96a9c',3,1036.0);
INSERT INTO "tabletop_deliveries" VALUES('fa72f796778da740bf2f5cf2d0464696',3,1036.0);
INSERT INTO "tabletop_deliveries" VALUES('b40ec28b2a3a1b0ee34fab477751db6e',3,1036.0);
INSERT INTO "tabletop_deliveries" VALUES('6d2a37bbaec7109bc9fcccafd91730e9',3,1036.0);
INSERT INTO "tabletop_deliveries" VALUES('168918f490132ec2403baf1c9c24e658',3,1036.0);
INSERT INTO "tabletop_deliveries" VALUES('f032fa0194a24495da097bc4918e02c6',3,1036.0);
INSERT INTO "tabletop_deliveries" VALUES('4dae91c5d3fd9f0d267f773d4259c240',3,1036.0);
INSERT INTO "tabletop_deliveries" VALUES('3dbf861690cfaa675b990b7d2fcebc95',3,1036.0);
INSERT INTO "tabletop_deliveries" VALUES('ca8a6b646ef714cdb5f62e8f48a4bc9e',3,1036.0);
INSERT INTO "tabletop_deliveries" VALUES('1fc6d120e1a514f23626b986357ab2c4',3,1036.0);
INSERT INTO "tabletop_deliveries" VALUES('15e6b93ed224a1b09103ad690781d940',3,1071.0);
CREATE TABLE tabletop_entries (
	token TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	entry TEXT NOT NULL, 
	PRIMARY KEY (token, position)
);
INSERT INTO "tabletop_entries" VALUES('4998bde8d8a9c0da',0,'{"by": "chance", "event": {"type": "set_aside", "card": "5D"}}');
INSERT INTO "tabletop_entries" VALUES('4998bde8d8a9c0da',1,'{"by": "chance", "event": {"type": "set_aside", "card": "QS"}}');
INSERT INTO "tabletop_entries" VALUES('4998bde8d8a9c0da',2,'{"by": "chance", "event": {"type": "set_aside", "card": "8D"}}');
INSERT INTO "tabletop_entries" VALUES('4998bde8d8a9c0da',3,'{"by": "chance", "event": {"type": "set_aside", "card": "3C"}}');
INSERT INTO "tabletop_entries" VALUES('4998bde8d8a9c0da',4,'{"by": "chance", "event": {"type": "set_aside", "card": "10S"}}');
INSERT INTO "tabletop_entries" VALUES('4998bde8d8a9c0da',5,'{"by": "chance", "event": {"type": "set_aside", "card": "JD"}}');
INSERT INTO "tabletop_entries" VALUES('4998bde8d8a9c0da',6,'{"by": "chance", "event": {"type": "hide", "card": "8C"}}');
INSERT INTO "tabletop_entries" VALUES('4998bde8d8a9c0da',7,'{"by": "chance", "event": {"type": "cast", "card": "AD"}}');
INSERT INTO "tabletop_entries" VALUES('4998bde8d8a9c0da',8,'{"by": "chance", "event": {"type": "cast", "card": "AS"}}');
INSERT INTO "tabletop_entries" VALUES('4998bde8d8a9c0da',9,'{"by": "chance", "event": {"type": "cast", "card": "AC"}}');
INSERT INTO "tabletop_entries" VALUES('4998bde8d8a9c0da',10,'{"by": "chance", "event": {"type": "cast", "card": "AH"}}');
INSERT INTO "tabletop_entries" VALUES('4998bde8d8a9c0da',11,'{"by": "chance", "event": {"type": "deal", "card": "6H"}}');
INSERT INTO "tabletop_entries" VALUES('4998bde8d8a9c0da',12,'{"by": "chance", "event": {"type": "deal", "card": "2D"}}');
INSERT INTO "tabletop_entries" VALUES('4998bde8d8a9c0da',13,'{"by": "chance", "event": {"type": "deal", "card": "5S"}}');
INSERT INTO "tabletop_entries" VALUES('4998bde8d8a9c0da',14,'{"by": "chance", "event": {"type": "deal", "card": "4C"}}');
INSERT INTO "tabletop_entries" VALUES('4998bde8d8a9c0da',15,'{"by": "chance", "event": {"type": "deal", "card": "10H"}}');
INSERT INTO "tabletop_entries" VALUES('4998bde8d8a9c0da',16,'{"by": "chance", "event": {"type": "deal", "card": "5H"}}');
INSERT INTO "tabletop_entries" VALUES('4998bde8d8a9c0da',17,'{"by": "chance", "event": {"type": "deal", "card": "8S"}}');
INSERT INTO "tabletop_entries" VALUES('4998bde8d8a9c0da',18,'{"by": "chance", "event": {"type": "deal", "card": "2C"}}');
INSERT INTO "tabletop_entries" VALUES('4998bde8d8a9c0da',19,'{"by": "chance", "event": {"type": "deal", "card": "KH"}}');
INSERT INTO "tabletop_entries" VALUES('4998bde8d8a9c0da',20,'{"by": "chance", "event": {"type": "deal", "card": "2H"}}');
INSERT INTO "tabletop_entries" VALUES('4998bde8d8a9c0da',21,'{"by": 0, "event": {"type": "draw"}}');
INSERT INTO "tabletop_entries" VALUES('4998bde8d8a9c0da',22,'{"by": "chance", "event": {"type": "top_card", "card": "QD"}}');
INSERT INTO "tabletop_entries" VALUES('4998bde8d8a9c0da',23,'{"by": 1, "event": {"type": "draw"}}');
INSERT INTO "tabletop_entries" VALUES('4998bde8d8a9c0da',24,'{"by": "chance", "event": {"type": "top_card", "card": "KS"}}');
INSERT INTO "tabletop_entries" VALUES('4998bde8d8a9c0da',25,'{"by": 2, "event": {"type": "draw"}}');
INSERT INTO "tabletop_entries" VALUES('4998bde8d8a9c0da',26,'{"by": "chance", "event": {"type": "top_card", "card": "9S"}}');
INSERT INTO "tabletop_entries" VALUES('4998bde8d8a9c0da',27,'{"by": 3, "event": {"type": "take", "target": 0}}');
INSERT INTO "tabletop_entries" VALUES('4998bde8d8a9c0da',28,'{"by": "chance", "event": {"type": "blind_pick", "card": "QD"}}');
INSERT INTO "tabletop_entries" VALUES('944212ddff41e36f',0,'{"by": 0, "event": {"type": "lay_out", "row": ["chocolate", "black_cat", "small_cheese", "bacon", "large_cheese"]}}');
INSERT INTO "tabletop_entries" VALUES('944212ddff41e36f',1,'{"by": 0, "event": {"type": "cover"}}');
INSERT INTO "tabletop_entries" VALUES('944212ddff41e36f',2,'{"by": 0, "event": {"type": "move", "hat": 0, "to": 1}}');
INSERT INTO "tabletop_entries" VALUES('944212ddff41e36f',3,'{"by": 0, "event": {"type": "move", "hat": 2, "to": 3}}');
INSERT INTO "tabletop_entries" VALUES('944212ddff41e36f',4,'{"by": 0, "event": {"type": "ask", "item": "bacon"}}');
INSERT INTO "tabletop_entries" VALUES('944212ddff41e36f',5,'{"by": 1, "event": {"type": "run", "hat": 0}}');
INSERT INTO "tabletop_entries" VALUES('d7bc3a3a3f72d118',0,'{"by": "chance", "event": {"type": "set_aside", "card": "2S"}}');
INSERT INTO "tabletop_entries" VALUES('d7bc3a3a3f72d118',1,'{"by": "chance", "event": {"type": "set_aside", "card": "10C"}}');
INSERT INTO "tabletop_entries" VALUES('d7bc3a3a3f72d118',2,'{"by": "chance", "event": {"type": "set_aside", "card": "10D"}}');
INSERT INTO "tabletop_entries" VALUES('d7bc3a3a3f72d118',3,'{"by": "chance", "event": {"type": "set_aside", "card": "KC"}}');
INSERT INTO "tabletop_entries" VALUES('d7bc3a3a3f72d118',4,'{"by": "chance", "event": {"type": "set_aside", "card": "2C"}}');
INSERT INTO "tabletop_entries" VALUES('d7bc3a3a3f72d118',5,'{"by": "chance", "event": {"type": "set_aside", "card": "QS"}}');
INSERT INTO "tabletop_entries" VALUES('d7bc3a3a3f72d118',6,'{"by": "chance", "event": {"type": "hide", "card": "JD"}}');
INSERT INTO "tabletop_entries" VALUES('d7bc3a3a3f72d118',7,'{"by": "chance", "event": {"type": "cast", "card": "AC"}}');
INSERT INTO "tabletop_entries" VALUES('d7bc3a3a3f72d118',8,'{"by": "chance", "event": {"type": "cast", "card": "AD"}}');
INSERT INTO "tabletop_entries" VALUES('d7bc3a3a3f72d118',9,'{"by": "chance", "event": {"type": "cast", "card": "AS"}}');
INSERT INTO "tabletop_entries" VALUES('d7bc3a3a3f72d118',10,'{"by": "chance", "event": {"type": "cast", "card": "AH"}}');
INSERT INTO "tabletop_entries" VALUES('d7bc3a3a3f72d118',11,'{"by": "chance", "event": {"type": "deal", "card": "QH"}}');
INSERT INTO "tabletop_entries" VALUES('d7bc3a3a3f72d118',12,'{"by": "chance", "event": {"type": "deal", "card": "5H"}}');
INSERT INTO "tabletop_entries" VALUES('d7bc3a3a3f72d118',13,'{"by": "chance", "event": {"type": "deal", "card": "7H"}}');
INSERT INTO "tabletop_entries" VALUES('d7bc3a3a3f72d118',14,'{"by": "chance", "event": {"type": "deal", "card": "JS"}}');
INSERT INTO "tabletop_entries" VALUES('d7bc3a3a3f72d118',15,'{"by": "chance", "event": {"type": "deal", "card": "6C"}}');
INSERT INTO "tabletop_entries" VALUES('d7bc3a3a3f72d118',16,'{"by": "chance", "event": {"type": "deal", "card": "3D"}}');
INSERT INTO "tabletop_entries" VALUES('d7bc3a3a3f72d118',17,'{"by": "chance", "event": {"type": "deal", "card": "QD"}}');
INSERT INTO "tabletop_entries" VALUES('d7bc3a3a3f72d118',18,'{"by": "chance", "event": {"type": "deal", "card": "JH"}}');
INSERT INTO "tabletop_entries" VALUES('d7bc3a3a3f72d118',19,'{"by": "chance", "event": {"type": "deal", "card": "4D"}}');
INSERT INTO "tabletop_entries" VALUES('d7bc3a3a3f72d118',20,'{"by": "chance", "event": {"type": "deal", "card": "5S"}}');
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
INSERT INTO "tabletop_matches" VALUES(1,'4998bde8d8a9c0da',1,'{"format": 1, "game": "blame-the-cat", "rules_version": 1, "players": ["Ann", "Bo", "Cy", "Di"], "variants": [{"name": "turn-limit", "turns": 4}], "seed": "b20570b92f34fd652a751965dbbc4794", "events": []}',1018.0,1000.0,1018.0,'[{"name":"Ann","user":"Ann"},{"name":"Bo","user":"Bo"},{"name":"Cy","user":"Cy"},{"name":"Di","user":"Di"}]','{"winners":[],"reason":"turn-limit"}');
INSERT INTO "tabletop_matches" VALUES(2,'944212ddff41e36f',3,'{"format": 1, "game": "black-cat", "rules_version": 1, "players": ["Ann", "Bo", "Cy", "Di"], "variants": [], "seed": "1a7b1f1811945acc79052a53c58ffd15", "events": []}',1036.0,1036.0,NULL,NULL,NULL);
INSERT INTO "tabletop_matches" VALUES(3,'d7bc3a3a3f72d118',4,'{"format": 1, "game": "blame-the-cat", "rules_version": 1, "players": ["Ann", "Bot", "Bot 2", "Bot 3"], "variants": [{"name": "turn-limit", "turns": 8}], "seed": "f11b253aa51b6e265b3828c58fc96524", "events": []}',1074.0,1074.0,NULL,NULL,NULL);
CREATE TABLE tabletop_members (
	room INTEGER NOT NULL, 
	person TEXT NOT NULL, 
	active BOOLEAN NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (room, person)
);
INSERT INTO "tabletop_members" VALUES(1,'Ann',0,1018.0);
INSERT INTO "tabletop_members" VALUES(1,'Bo',0,1018.0);
INSERT INTO "tabletop_members" VALUES(1,'Cy',0,1018.0);
INSERT INTO "tabletop_members" VALUES(1,'Di',0,1018.0);
INSERT INTO "tabletop_members" VALUES(2,'Hal',1,1036.0);
INSERT INTO "tabletop_members" VALUES(2,'Io',1,1036.0);
INSERT INTO "tabletop_members" VALUES(3,'Ann',1,1036.0);
INSERT INTO "tabletop_members" VALUES(3,'Bo',1,1036.0);
INSERT INTO "tabletop_members" VALUES(3,'Cy',1,1036.0);
INSERT INTO "tabletop_members" VALUES(3,'Di',1,1036.0);
INSERT INTO "tabletop_members" VALUES(4,'web:0f007385b6f9d4b7eeb2748605afe1a9',1,1074.0);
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
INSERT INTO "tabletop_messages" VALUES(14,1,NULL,'ref-14',1012.0);
INSERT INTO "tabletop_messages" VALUES(15,1,NULL,'ref-15',1018.0);
INSERT INTO "tabletop_messages" VALUES(16,1,NULL,'ref-16',1018.0);
INSERT INTO "tabletop_messages" VALUES(17,1,NULL,'ref-17',1018.0);
INSERT INTO "tabletop_messages" VALUES(18,2,NULL,'ref-18',1036.0);
INSERT INTO "tabletop_messages" VALUES(19,3,NULL,'ref-19',1036.0);
INSERT INTO "tabletop_messages" VALUES(20,3,NULL,'ref-20',1036.0);
INSERT INTO "tabletop_messages" VALUES(21,3,NULL,'ref-21',1036.0);
INSERT INTO "tabletop_messages" VALUES(22,3,NULL,'ref-22',1036.0);
INSERT INTO "tabletop_messages" VALUES(23,3,NULL,'ref-23',1036.0);
INSERT INTO "tabletop_messages" VALUES(24,3,NULL,'ref-24',1036.0);
INSERT INTO "tabletop_messages" VALUES(25,2,NULL,'ref-25',1039.0);
INSERT INTO "tabletop_messages" VALUES(26,3,NULL,'ref-26',1039.0);
INSERT INTO "tabletop_messages" VALUES(27,2,18,'ref-18',1042.0);
INSERT INTO "tabletop_messages" VALUES(28,3,NULL,'ref-28',1042.0);
INSERT INTO "tabletop_messages" VALUES(29,3,28,'ref-28',1045.0);
INSERT INTO "tabletop_messages" VALUES(30,3,29,'ref-28',1052.0);
INSERT INTO "tabletop_messages" VALUES(31,3,NULL,'ref-31',1055.0);
INSERT INTO "tabletop_messages" VALUES(32,3,31,'ref-31',1058.0);
INSERT INTO "tabletop_messages" VALUES(33,3,32,'ref-31',1061.0);
INSERT INTO "tabletop_messages" VALUES(34,3,33,'ref-31',1064.0);
INSERT INTO "tabletop_messages" VALUES(35,3,NULL,'ref-35',1067.0);
INSERT INTO "tabletop_messages" VALUES(36,3,NULL,'ref-36',1071.0);
CREATE TABLE tabletop_names (
	person TEXT NOT NULL, 
	room INTEGER NOT NULL, 
	token TEXT NOT NULL, 
	name TEXT NOT NULL
);
INSERT INTO "tabletop_names" VALUES('Ann',1,'4998bde8d8a9c0da','Ann');
INSERT INTO "tabletop_names" VALUES('Bo',1,'4998bde8d8a9c0da','Bo');
INSERT INTO "tabletop_names" VALUES('Cy',1,'4998bde8d8a9c0da','Cy');
INSERT INTO "tabletop_names" VALUES('Di',1,'4998bde8d8a9c0da','Di');
INSERT INTO "tabletop_names" VALUES('Hal',2,'b6bb3cff7ebd6dcd','Hal');
INSERT INTO "tabletop_names" VALUES('Io',2,'b6bb3cff7ebd6dcd','Io');
INSERT INTO "tabletop_names" VALUES('Ann',3,'944212ddff41e36f','Ann');
INSERT INTO "tabletop_names" VALUES('Bo',3,'944212ddff41e36f','Bo');
INSERT INTO "tabletop_names" VALUES('Cy',3,'944212ddff41e36f','Cy');
INSERT INTO "tabletop_names" VALUES('Di',3,'944212ddff41e36f','Di');
INSERT INTO "tabletop_names" VALUES('web:0f007385b6f9d4b7eeb2748605afe1a9',4,'d7bc3a3a3f72d118','Ann');
CREATE TABLE tabletop_rooms (
	number INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	state TEXT NOT NULL, 
	due DOUBLE, 
	front_end TEXT NOT NULL, 
	chat TEXT NOT NULL, 
	version BIGINT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (number), 
	UNIQUE (name)
);
INSERT INTO "tabletop_rooms" VALUES(1,'finished','{"stage":"finished","token":"4998bde8d8a9c0da","game":"blame-the-cat","variants":[{"name":"turn-limit","turns":4}],"players":[{"name":"Ann","user":"Ann"},{"name":"Bo","user":"Bo"},{"name":"Cy","user":"Cy"},{"name":"Di","user":"Di"}],"length":29,"ending":"played-out"}',NULL,'chat','{"outbox":{"room":{"lobby":1,"last":15,"hold":3.0,"free_at":1021.0},"users":{"Di":{},"Ann":{}},"has_refs":true},"token":"4998bde8d8a9c0da","stage":"finished","told":29,"present":[0,1,2,3],"parting":["Ann (diamonds): 2 cards, blame 0\nBo (spades): 3 cards, blame 0\nCy (clubs): 3 cards, blame 0\nDi (the Cat, hearts): 5 cards, blame 0\nPile: 28. Played: none.\nTurns left: 0.","Ann (diamonds): 2 cards, blame 0\nBo (spades): 3 cards, blame 0\nCy (clubs): 3 cards, blame 0\nDi (the Cat, hearts): 5 cards, blame 0\nPile: 28. Played: none.\nYour hand: 2D 6H.\nTurns left: 0.","Ann (diamonds): 2 cards, blame 0\nBo (spades): 3 cards, blame 0\nCy (clubs): 3 cards, blame 0\nDi (the Cat, hearts): 5 cards, blame 0\nPile: 28. Played: none.\nYour hand: 4C 5S KS.\nTurns left: 0.","Ann (diamonds): 2 cards, blame 0\nBo (spades): 3 cards, blame 0\nCy (clubs): 3 cards, blame 0\nDi (the Cat, hearts): 5 cards, blame 0\nPile: 28. Played: none.\nYour hand: 5H 10H 9S.\nTurns left: 0.","Ann (diamonds): 2 cards, blame 0\nBo (spades): 3 cards, blame 0\nCy (clubs): 3 cards, blame 0\nDi (the Cat, hearts): 5 cards, blame 0\nPile: 28. Played: none.\nYour hand: 2C QD 2H KH 8S.\nTurns left: 0."]}',27,1018.0);
INSERT INTO "tabletop_rooms" VALUES(2,'lobby','{"stage":"lobby","token":"b6bb3cff7ebd6dcd","game":"black-cat","players":[{"name":"Hal","user":"Hal"},{"name":"Io","user":"Io"},{"name":"Bot","bot":"hard"}],"due":2236.0}',2236.0,'chat','{"outbox":{"room":{"lobby":27,"last":27,"hold":3.0,"free_at":1045.0},"has_refs":true},"language":"de","token":"b6bb3cff7ebd6dcd","stage":"lobby","lobby":"Ein Tisch ist offen: Schwarzer Kater\nPlatz 0 (Katze): Hal\nPlatz 1 (Gr\u00fcn): Io\nPlatz 2 (Lila): Bot (schwer)\nSag ''hilfe'' f\u00fcr Anleitung, Pl\u00e4tze und Varianten."}',9,1042.0);
INSERT INTO "tabletop_rooms" VALUES(3,'r','{"stage":"playing","token":"944212ddff41e36f","game":"black-cat","players":[{"name":"Ann","user":"Ann"},{"name":"Bo","user":"Bo"},{"name":"Cy","user":"Cy"},{"name":"Di","user":"Di"}],"length":6,"referee":"{\"format\":1,\"places\":[{},{},{},{}],\"progress\":{\"steps\":6,\"prompt\":\"93a9aa283091854f\"},\"pace\":3.0,\"now\":1071.0,\"deadline\":120.0,\"self_paced\":true,\"stage\":\"open\",\"decision\":{\"opened\":1067.0,\"deadline\":120.0}}","due":1157.0}',1157.0,'chat','{"outbox":{"room":{"repeats":1,"lobby":19,"last":36,"hold":3.0,"free_at":1074.0},"has_refs":true},"token":"944212ddff41e36f","stage":"playing","told":6,"present":[0,1,2,3]}',36,1071.0);
INSERT INTO "tabletop_rooms" VALUES(4,'abcdefghjkmn','{"stage":"playing","token":"d7bc3a3a3f72d118","game":"blame-the-cat","variants":[{"name":"turn-limit","turns":8}],"players":[{"name":"Ann","user":"web:0f007385b6f9d4b7eeb2748605afe1a9"},{"name":"Bot"},{"name":"Bot 2"},{"name":"Bot 3"}],"length":21,"referee":"{\"format\":1,\"places\":[{},{\"person\":false},{\"person\":false},{\"person\":false}],\"progress\":{\"steps\":21,\"prompt\":\"939e2c40e1494623\",\"at\":1074.0},\"pace\":1.5,\"now\":1074.0,\"deadline\":120.0,\"stage\":\"open\",\"decision\":{\"opened\":1074.0,\"deadline\":120.0}}","due":1164.0}',1164.0,'web','{}',1,1074.0);
CREATE TABLE tabletop_schema (
	version INTEGER NOT NULL
);
INSERT INTO "tabletop_schema" VALUES(2);
CREATE INDEX ix_tabletop_rooms_due ON tabletop_rooms (due);
CREATE INDEX ix_tabletop_members_latest ON tabletop_members (person, active, at);
CREATE INDEX ix_tabletop_names_person ON tabletop_names (person);
CREATE INDEX ix_tabletop_names_room ON tabletop_names (room);
CREATE INDEX ix_tabletop_matches_room ON tabletop_matches (room);
CREATE INDEX ix_tabletop_messages_room ON tabletop_messages (room);
CREATE INDEX ix_tabletop_deliveries_room ON tabletop_deliveries (room);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('tabletop_messages',36);
