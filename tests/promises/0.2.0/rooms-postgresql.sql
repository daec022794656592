CREATE TABLE tabletop_deliveries (
    digest text NOT NULL,
    room bigint NOT NULL,
    at double precision NOT NULL
);
CREATE TABLE tabletop_entries (
    token text NOT NULL,
    "position" integer NOT NULL,
    entry text NOT NULL
);
CREATE TABLE tabletop_matches (
    number bigint NOT NULL,
    token text NOT NULL,
    room bigint NOT NULL,
    head text NOT NULL,
    at double precision NOT NULL,
    started double precision,
    ended double precision,
    players text,
    outcome text
);
CREATE SEQUENCE tabletop_matches_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE tabletop_matches_number_seq OWNED BY tabletop_matches.number;
CREATE TABLE tabletop_members (
    room bigint NOT NULL,
    person text NOT NULL,
    active boolean NOT NULL,
    at double precision NOT NULL
);
CREATE TABLE tabletop_messages (
    id bigint NOT NULL,
    room bigint NOT NULL,
    replaces bigint,
    ref text,
    at double precision NOT NULL
);
CREATE SEQUENCE tabletop_messages_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE tabletop_messages_id_seq OWNED BY tabletop_messages.id;
CREATE TABLE tabletop_names (
    person text NOT NULL,
    room bigint NOT NULL,
    token text NOT NULL,
    name text NOT NULL
);
CREATE TABLE tabletop_rooms (
    number bigint NOT NULL,
    name text NOT NULL,
    state text NOT NULL,
    due double precision,
    front_end text NOT NULL,
    chat text NOT NULL,
    version bigint NOT NULL,
    at double precision NOT NULL
);
CREATE SEQUENCE tabletop_rooms_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE tabletop_rooms_number_seq OWNED BY tabletop_rooms.number;
CREATE TABLE tabletop_schema (
    version integer NOT NULL
);
ALTER TABLE ONLY tabletop_matches ALTER COLUMN number SET DEFAULT nextval('tabletop_matches_number_seq'::regclass);
ALTER TABLE ONLY tabletop_messages ALTER COLUMN id SET DEFAULT nextval('tabletop_messages_id_seq'::regclass);
ALTER TABLE ONLY tabletop_rooms ALTER COLUMN number SET DEFAULT nextval('tabletop_rooms_number_seq'::regclass);
INSERT INTO tabletop_deliveries VALUES ('37616bab8fa15b0abc110ac818c884f8', 1, 1000);
INSERT INTO tabletop_deliveries VALUES ('4285f71c8acc79ff1e30127c1e9dab8c', 1, 1000);
INSERT INTO tabletop_deliveries VALUES ('d0982fa975bcad33c1eb1ef302407a23', 1, 1000);
INSERT INTO tabletop_deliveries VALUES ('5afee256aba250c7ca4b9f28c152ac7d', 1, 1000);
INSERT INTO tabletop_deliveries VALUES ('1f64c09a8bfbb16a806b0c2c35aa6ccd', 1, 1000);
INSERT INTO tabletop_deliveries VALUES ('b89c6344cc3e1a4ee6001f91bcfbf1a6', 1, 1000);
INSERT INTO tabletop_deliveries VALUES ('d5dc211df321823fb6f0f94abf256892', 1, 1006);
INSERT INTO tabletop_deliveries VALUES ('5585437a478f3883142b285373ba287d', 1, 1012);
INSERT INTO tabletop_deliveries VALUES ('baff8686411f126e15672f12a2db8cee', 1, 1018);
INSERT INTO tabletop_deliveries VALUES ('83fb8f3eba79d6ea4c4c66ef59c9e25e', 2, 1036);
INSERT INTO tabletop_deliveries VALUES ('d9a8f475de9479ee9ad40fc4795f357e', 2, 1036);
INSERT INTO tabletop_deliveries VALUES ('1f83e30a823ed4b9905ad299dc350eb6', 2, 1036);
INSERT INTO tabletop_deliveries VALUES ('fe68b6a6926d606f84feebbcd94f67e1', 2, 1036);
INSERT INTO tabletop_deliveries VALUES ('ea31c463fdae9a9937ac6f92aaa96a9c', 3, 1036);
INSERT INTO tabletop_deliveries VALUES ('fa72f796778da740bf2f5cf2d0464696', 3, 1036);
INSERT INTO tabletop_deliveries VALUES ('b40ec28b2a3a1b0ee34fab477751db6e', 3, 1036);
INSERT INTO tabletop_deliveries VALUES ('6d2a37bbaec7109bc9fcccafd91730e9', 3, 1036);
INSERT INTO tabletop_deliveries VALUES ('168918f490132ec2403baf1c9c24e658', 3, 1036);
INSERT INTO tabletop_deliveries VALUES ('f032fa0194a24495da097bc4918e02c6', 3, 1036);
INSERT INTO tabletop_deliveries VALUES ('4dae91c5d3fd9f0d267f773d4259c240', 3, 1036);
INSERT INTO tabletop_deliveries VALUES ('3dbf861690cfaa675b990b7d2fcebc95', 3, 1036);
INSERT INTO tabletop_deliveries VALUES ('ca8a6b646ef714cdb5f62e8f48a4bc9e', 3, 1036);
INSERT INTO tabletop_deliveries VALUES ('1fc6d120e1a514f23626b986357ab2c4', 3, 1036);
INSERT INTO tabletop_deliveries VALUES ('15e6b93ed224a1b09103ad690781d940', 3, 1071);
INSERT INTO tabletop_entries VALUES ('48c5e5374c7fb2b4', 0, '{"by": "chance", "event": {"type": "set_aside", "card": "7S"}}');
INSERT INTO tabletop_entries VALUES ('48c5e5374c7fb2b4', 1, '{"by": "chance", "event": {"type": "set_aside", "card": "9D"}}');
INSERT INTO tabletop_entries VALUES ('48c5e5374c7fb2b4', 2, '{"by": "chance", "event": {"type": "set_aside", "card": "6D"}}');
INSERT INTO tabletop_entries VALUES ('48c5e5374c7fb2b4', 3, '{"by": "chance", "event": {"type": "set_aside", "card": "2S"}}');
INSERT INTO tabletop_entries VALUES ('48c5e5374c7fb2b4', 4, '{"by": "chance", "event": {"type": "set_aside", "card": "3C"}}');
INSERT INTO tabletop_entries VALUES ('48c5e5374c7fb2b4', 5, '{"by": "chance", "event": {"type": "set_aside", "card": "10D"}}');
INSERT INTO tabletop_entries VALUES ('48c5e5374c7fb2b4', 6, '{"by": "chance", "event": {"type": "hide", "card": "2H"}}');
INSERT INTO tabletop_entries VALUES ('48c5e5374c7fb2b4', 7, '{"by": "chance", "event": {"type": "cast", "card": "AD"}}');
INSERT INTO tabletop_entries VALUES ('48c5e5374c7fb2b4', 8, '{"by": "chance", "event": {"type": "cast", "card": "AH"}}');
INSERT INTO tabletop_entries VALUES ('48c5e5374c7fb2b4', 9, '{"by": "chance", "event": {"type": "cast", "card": "AC"}}');
INSERT INTO tabletop_entries VALUES ('48c5e5374c7fb2b4', 10, '{"by": "chance", "event": {"type": "cast", "card": "AS"}}');
INSERT INTO tabletop_entries VALUES ('48c5e5374c7fb2b4', 11, '{"by": "chance", "event": {"type": "deal", "card": "8C"}}');
INSERT INTO tabletop_entries VALUES ('48c5e5374c7fb2b4', 12, '{"by": "chance", "event": {"type": "deal", "card": "2C"}}');
INSERT INTO tabletop_entries VALUES ('48c5e5374c7fb2b4', 13, '{"by": "chance", "event": {"type": "deal", "card": "10S"}}');
INSERT INTO tabletop_entries VALUES ('48c5e5374c7fb2b4', 14, '{"by": "chance", "event": {"type": "deal", "card": "QD"}}');
INSERT INTO tabletop_entries VALUES ('48c5e5374c7fb2b4', 15, '{"by": "chance", "event": {"type": "deal", "card": "6H"}}');
INSERT INTO tabletop_entries VALUES ('48c5e5374c7fb2b4', 16, '{"by": "chance", "event": {"type": "deal", "card": "8S"}}');
INSERT INTO tabletop_entries VALUES ('48c5e5374c7fb2b4', 17, '{"by": "chance", "event": {"type": "deal", "card": "QH"}}');
INSERT INTO tabletop_entries VALUES ('48c5e5374c7fb2b4', 18, '{"by": "chance", "event": {"type": "deal", "card": "KC"}}');
INSERT INTO tabletop_entries VALUES ('48c5e5374c7fb2b4', 19, '{"by": "chance", "event": {"type": "deal", "card": "9H"}}');
INSERT INTO tabletop_entries VALUES ('48c5e5374c7fb2b4', 20, '{"by": "chance", "event": {"type": "deal", "card": "5D"}}');
INSERT INTO tabletop_entries VALUES ('48c5e5374c7fb2b4', 21, '{"by": 0, "event": {"type": "draw"}}');
INSERT INTO tabletop_entries VALUES ('48c5e5374c7fb2b4', 22, '{"by": "chance", "event": {"type": "top_card", "card": "10C"}}');
INSERT INTO tabletop_entries VALUES ('48c5e5374c7fb2b4', 23, '{"by": 1, "event": {"type": "take", "target": 0}}');
INSERT INTO tabletop_entries VALUES ('48c5e5374c7fb2b4', 24, '{"by": "chance", "event": {"type": "blind_pick", "card": "8C"}}');
INSERT INTO tabletop_entries VALUES ('48c5e5374c7fb2b4', 25, '{"by": 2, "event": {"type": "draw"}}');
INSERT INTO tabletop_entries VALUES ('48c5e5374c7fb2b4', 26, '{"by": "chance", "event": {"type": "top_card", "card": "KS"}}');
INSERT INTO tabletop_entries VALUES ('48c5e5374c7fb2b4', 27, '{"by": 3, "event": {"type": "draw"}}');
INSERT INTO tabletop_entries VALUES ('48c5e5374c7fb2b4', 28, '{"by": "chance", "event": {"type": "top_card", "card": "KD"}}');
INSERT INTO tabletop_entries VALUES ('d8d36bfb258f5279', 0, '{"by": 0, "event": {"type": "lay_out", "row": ["bacon", "large_cheese", "chocolate", "small_cheese", "black_cat"]}}');
INSERT INTO tabletop_entries VALUES ('d8d36bfb258f5279', 1, '{"by": 0, "event": {"type": "cover"}}');
INSERT INTO tabletop_entries VALUES ('d8d36bfb258f5279', 2, '{"by": 0, "event": {"type": "move", "hat": 0, "to": 1}}');
INSERT INTO tabletop_entries VALUES ('d8d36bfb258f5279', 3, '{"by": 0, "event": {"type": "move", "hat": 2, "to": 3}}');
INSERT INTO tabletop_entries VALUES ('d8d36bfb258f5279', 4, '{"by": 0, "event": {"type": "ask", "item": "bacon"}}');
INSERT INTO tabletop_entries VALUES ('d8d36bfb258f5279', 5, '{"by": 1, "event": {"type": "run", "hat": 0}}');
INSERT INTO tabletop_entries VALUES ('adf663656ad8c78f', 0, '{"by": "chance", "event": {"type": "set_aside", "card": "4S"}}');
INSERT INTO tabletop_entries VALUES ('adf663656ad8c78f', 1, '{"by": "chance", "event": {"type": "set_aside", "card": "5S"}}');
INSERT INTO tabletop_entries VALUES ('adf663656ad8c78f', 2, '{"by": "chance", "event": {"type": "set_aside", "card": "10D"}}');
INSERT INTO tabletop_entries VALUES ('adf663656ad8c78f', 3, '{"by": "chance", "event": {"type": "set_aside", "card": "6D"}}');
INSERT INTO tabletop_entries VALUES ('adf663656ad8c78f', 4, '{"by": "chance", "event": {"type": "set_aside", "card": "2D"}}');
INSERT INTO tabletop_entries VALUES ('adf663656ad8c78f', 5, '{"by": "chance", "event": {"type": "set_aside", "card": "10S"}}');
INSERT INTO tabletop_entries VALUES ('adf663656ad8c78f', 6, '{"by": "chance", "event": {"type": "hide", "card": "5C"}}');
INSERT INTO tabletop_entries VALUES ('adf663656ad8c78f', 7, '{"by": "chance", "event": {"type": "cast", "card": "AD"}}');
INSERT INTO tabletop_entries VALUES ('adf663656ad8c78f', 8, '{"by": "chance", "event": {"type": "cast", "card": "AC"}}');
INSERT INTO tabletop_entries VALUES ('adf663656ad8c78f', 9, '{"by": "chance", "event": {"type": "cast", "card": "AS"}}');
INSERT INTO tabletop_entries VALUES ('adf663656ad8c78f', 10, '{"by": "chance", "event": {"type": "cast", "card": "AH"}}');
INSERT INTO tabletop_entries VALUES ('adf663656ad8c78f', 11, '{"by": "chance", "event": {"type": "deal", "card": "6C"}}');
INSERT INTO tabletop_entries VALUES ('adf663656ad8c78f', 12, '{"by": "chance", "event": {"type": "deal", "card": "3S"}}');
INSERT INTO tabletop_entries VALUES ('adf663656ad8c78f', 13, '{"by": "chance", "event": {"type": "deal", "card": "3C"}}');
INSERT INTO tabletop_entries VALUES ('adf663656ad8c78f', 14, '{"by": "chance", "event": {"type": "deal", "card": "QC"}}');
INSERT INTO tabletop_entries VALUES ('adf663656ad8c78f', 15, '{"by": "chance", "event": {"type": "deal", "card": "9D"}}');
INSERT INTO tabletop_entries VALUES ('adf663656ad8c78f', 16, '{"by": "chance", "event": {"type": "deal", "card": "2S"}}');
INSERT INTO tabletop_entries VALUES ('adf663656ad8c78f', 17, '{"by": "chance", "event": {"type": "deal", "card": "9H"}}');
INSERT INTO tabletop_entries VALUES ('adf663656ad8c78f', 18, '{"by": "chance", "event": {"type": "deal", "card": "QH"}}');
INSERT INTO tabletop_entries VALUES ('adf663656ad8c78f', 19, '{"by": "chance", "event": {"type": "deal", "card": "4C"}}');
INSERT INTO tabletop_entries VALUES ('adf663656ad8c78f', 20, '{"by": "chance", "event": {"type": "deal", "card": "6S"}}');
INSERT INTO tabletop_matches VALUES (1, '48c5e5374c7fb2b4', 1, '{"format": 1, "game": "blame-the-cat", "rules_version": 1, "players": ["Ann", "Bo", "Cy", "Di"], "variants": [{"name": "turn-limit", "turns": 4}], "seed": "649ee8a39748836e9dfbb44975ec6479", "events": []}', 1018, 1000, 1018, '[{"name":"Ann","user":"Ann"},{"name":"Bo","user":"Bo"},{"name":"Cy","user":"Cy"},{"name":"Di","user":"Di"}]', '{"winners":[],"reason":"turn-limit"}');
INSERT INTO tabletop_matches VALUES (2, 'd8d36bfb258f5279', 3, '{"format": 1, "game": "black-cat", "rules_version": 1, "players": ["Ann", "Bo", "Cy", "Di"], "variants": [], "seed": "30b7b92907f97669a4a0a5ed50ef60ff", "events": []}', 1036, 1036, NULL, NULL, NULL);
INSERT INTO tabletop_matches VALUES (3, 'adf663656ad8c78f', 4, '{"format": 1, "game": "blame-the-cat", "rules_version": 1, "players": ["Ann", "Bot", "Bot 2", "Bot 3"], "variants": [{"name": "turn-limit", "turns": 8}], "seed": "8f6575484b15448fbcb277586002f4ec", "events": []}', 1074, 1074, NULL, NULL, NULL);
INSERT INTO tabletop_members VALUES (1, 'Ann', false, 1018);
INSERT INTO tabletop_members VALUES (1, 'Bo', false, 1018);
INSERT INTO tabletop_members VALUES (1, 'Cy', false, 1018);
INSERT INTO tabletop_members VALUES (1, 'Di', false, 1018);
INSERT INTO tabletop_members VALUES (2, 'Hal', true, 1036);
INSERT INTO tabletop_members VALUES (2, 'Io', true, 1036);
INSERT INTO tabletop_members VALUES (3, 'Ann', true, 1036);
INSERT INTO tabletop_members VALUES (3, 'Bo', true, 1036);
INSERT INTO tabletop_members VALUES (3, 'Cy', true, 1036);
INSERT INTO tabletop_members VALUES (3, 'Di', true, 1036);
INSERT INTO tabletop_members VALUES (4, 'web:0f007385b6f9d4b7eeb2748605afe1a9', true, 1074);
INSERT INTO tabletop_messages VALUES (1, 1, NULL, 'ref-1', 1000);
INSERT INTO tabletop_messages VALUES (2, 1, NULL, 'ref-2', 1000);
INSERT INTO tabletop_messages VALUES (3, 1, NULL, 'ref-3', 1000);
INSERT INTO tabletop_messages VALUES (4, 1, NULL, 'ref-4', 1000);
INSERT INTO tabletop_messages VALUES (5, 1, NULL, 'ref-5', 1000);
INSERT INTO tabletop_messages VALUES (6, 1, NULL, 'ref-6', 1000);
INSERT INTO tabletop_messages VALUES (7, 1, NULL, 'ref-7', 1000);
INSERT INTO tabletop_messages VALUES (8, 1, NULL, 'ref-8', 1003);
INSERT INTO tabletop_messages VALUES (9, 1, NULL, 'ref-9', 1006);
INSERT INTO tabletop_messages VALUES (10, 1, NULL, 'ref-10', 1006);
INSERT INTO tabletop_messages VALUES (11, 1, NULL, 'ref-11', 1006);
INSERT INTO tabletop_messages VALUES (12, 1, NULL, 'ref-12', 1006);
INSERT INTO tabletop_messages VALUES (13, 1, NULL, 'ref-13', 1012);
INSERT INTO tabletop_messages VALUES (14, 1, NULL, 'ref-14', 1012);
INSERT INTO tabletop_messages VALUES (15, 1, NULL, 'ref-15', 1012);
INSERT INTO tabletop_messages VALUES (16, 1, NULL, 'ref-16', 1018);
INSERT INTO tabletop_messages VALUES (17, 1, NULL, 'ref-17', 1018);
INSERT INTO tabletop_messages VALUES (18, 2, NULL, 'ref-18', 1036);
INSERT INTO tabletop_messages VALUES (19, 3, NULL, 'ref-19', 1036);
INSERT INTO tabletop_messages VALUES (20, 3, NULL, 'ref-20', 1036);
INSERT INTO tabletop_messages VALUES (21, 3, NULL, 'ref-21', 1036);
INSERT INTO tabletop_messages VALUES (22, 3, NULL, 'ref-22', 1036);
INSERT INTO tabletop_messages VALUES (23, 3, NULL, 'ref-23', 1036);
INSERT INTO tabletop_messages VALUES (24, 3, NULL, 'ref-24', 1036);
INSERT INTO tabletop_messages VALUES (25, 2, NULL, 'ref-25', 1039);
INSERT INTO tabletop_messages VALUES (26, 3, NULL, 'ref-26', 1039);
INSERT INTO tabletop_messages VALUES (27, 2, 18, 'ref-18', 1042);
INSERT INTO tabletop_messages VALUES (28, 3, NULL, 'ref-28', 1042);
INSERT INTO tabletop_messages VALUES (29, 3, 28, 'ref-28', 1045);
INSERT INTO tabletop_messages VALUES (30, 3, 29, 'ref-28', 1052);
INSERT INTO tabletop_messages VALUES (31, 3, NULL, 'ref-31', 1055);
INSERT INTO tabletop_messages VALUES (32, 3, 31, 'ref-31', 1058);
INSERT INTO tabletop_messages VALUES (33, 3, 32, 'ref-31', 1061);
INSERT INTO tabletop_messages VALUES (34, 3, 33, 'ref-31', 1064);
INSERT INTO tabletop_messages VALUES (35, 3, NULL, 'ref-35', 1067);
INSERT INTO tabletop_messages VALUES (36, 3, NULL, 'ref-36', 1071);
INSERT INTO tabletop_names VALUES ('Ann', 1, '48c5e5374c7fb2b4', 'Ann');
INSERT INTO tabletop_names VALUES ('Bo', 1, '48c5e5374c7fb2b4', 'Bo');
INSERT INTO tabletop_names VALUES ('Cy', 1, '48c5e5374c7fb2b4', 'Cy');
INSERT INTO tabletop_names VALUES ('Di', 1, '48c5e5374c7fb2b4', 'Di');
INSERT INTO tabletop_names VALUES ('Hal', 2, 'b20c227d64659feb', 'Hal');
INSERT INTO tabletop_names VALUES ('Io', 2, 'b20c227d64659feb', 'Io');
INSERT INTO tabletop_names VALUES ('Ann', 3, 'd8d36bfb258f5279', 'Ann');
INSERT INTO tabletop_names VALUES ('Bo', 3, 'd8d36bfb258f5279', 'Bo');
INSERT INTO tabletop_names VALUES ('Cy', 3, 'd8d36bfb258f5279', 'Cy');
INSERT INTO tabletop_names VALUES ('Di', 3, 'd8d36bfb258f5279', 'Di');
INSERT INTO tabletop_names VALUES ('web:0f007385b6f9d4b7eeb2748605afe1a9', 4, 'adf663656ad8c78f', 'Ann');
INSERT INTO tabletop_rooms VALUES (1, 'finished', '{"stage":"finished","token":"48c5e5374c7fb2b4","game":"blame-the-cat","variants":[{"name":"turn-limit","turns":4}],"players":[{"name":"Ann","user":"Ann"},{"name":"Bo","user":"Bo"},{"name":"Cy","user":"Cy"},{"name":"Di","user":"Di"}],"length":29,"ending":"played-out"}', NULL, 'chat', '{"outbox":{"room":{"lobby":1,"last":16,"hold":3.0,"free_at":1021.0},"users":{"Di":{}},"has_refs":true},"token":"48c5e5374c7fb2b4","stage":"finished","told":29,"present":[0,1,2,3],"parting":["Ann (diamonds): 2 cards, blame 0\nBo (the Cat, hearts): 5 cards, blame 0\nCy (clubs): 3 cards, blame 0\nDi (spades): 3 cards, blame 0\nPile: 28. Played: none.\nTurns left: 0.","Ann (diamonds): 2 cards, blame 0\nBo (the Cat, hearts): 5 cards, blame 0\nCy (clubs): 3 cards, blame 0\nDi (spades): 3 cards, blame 0\nPile: 28. Played: none.\nYour hand: 2C 10C.\nTurns left: 0.","Ann (diamonds): 2 cards, blame 0\nBo (the Cat, hearts): 5 cards, blame 0\nCy (clubs): 3 cards, blame 0\nDi (spades): 3 cards, blame 0\nPile: 28. Played: none.\nYour hand: 8C QD 6H 8S 10S.\nTurns left: 0.","Ann (diamonds): 2 cards, blame 0\nBo (the Cat, hearts): 5 cards, blame 0\nCy (clubs): 3 cards, blame 0\nDi (spades): 3 cards, blame 0\nPile: 28. Played: none.\nYour hand: KC QH KS.\nTurns left: 0.","Ann (diamonds): 2 cards, blame 0\nBo (the Cat, hearts): 5 cards, blame 0\nCy (clubs): 3 cards, blame 0\nDi (spades): 3 cards, blame 0\nPile: 28. Played: none.\nYour hand: 5D KD 9H.\nTurns left: 0."]}', 27, 1018);
INSERT INTO tabletop_rooms VALUES (2, 'lobby', '{"stage":"lobby","token":"b20c227d64659feb","game":"black-cat","players":[{"name":"Hal","user":"Hal"},{"name":"Io","user":"Io"},{"name":"Bot","bot":"hard"}],"due":2236.0}', 2236, 'chat', '{"outbox":{"room":{"lobby":27,"last":27,"hold":3.0,"free_at":1045.0},"has_refs":true},"language":"de","token":"b20c227d64659feb","stage":"lobby","lobby":"Ein Tisch ist offen: Schwarzer Kater\nPlatz 0 (Katze): Hal\nPlatz 1 (Gr\u00fcn): Io\nPlatz 2 (Lila): Bot (schwer)\nSag ''hilfe'' f\u00fcr Anleitung, Pl\u00e4tze und Varianten."}', 9, 1042);
INSERT INTO tabletop_rooms VALUES (3, 'r', '{"stage":"playing","token":"d8d36bfb258f5279","game":"black-cat","players":[{"name":"Ann","user":"Ann"},{"name":"Bo","user":"Bo"},{"name":"Cy","user":"Cy"},{"name":"Di","user":"Di"}],"length":6,"referee":"{\"format\":1,\"places\":[{},{},{},{}],\"progress\":{\"steps\":6,\"prompt\":\"ed83fffc34d19b39\"},\"pace\":3.0,\"now\":1071.0,\"deadline\":120.0,\"self_paced\":true,\"stage\":\"open\",\"decision\":{\"opened\":1067.0,\"deadline\":120.0}}","due":1157.0}', 1157, 'chat', '{"outbox":{"room":{"repeats":1,"lobby":19,"last":36,"hold":3.0,"free_at":1074.0},"has_refs":true},"token":"d8d36bfb258f5279","stage":"playing","told":6,"present":[0,1,2,3]}', 36, 1071);
INSERT INTO tabletop_rooms VALUES (4, 'abcdefghjkmn', '{"stage":"playing","token":"adf663656ad8c78f","game":"blame-the-cat","variants":[{"name":"turn-limit","turns":8}],"players":[{"name":"Ann","user":"web:0f007385b6f9d4b7eeb2748605afe1a9"},{"name":"Bot"},{"name":"Bot 2"},{"name":"Bot 3"}],"length":21,"referee":"{\"format\":1,\"places\":[{},{\"person\":false},{\"person\":false},{\"person\":false}],\"progress\":{\"steps\":21,\"prompt\":\"8b2926e6b17f5ca1\",\"at\":1074.0},\"pace\":1.5,\"now\":1074.0,\"deadline\":120.0,\"stage\":\"open\",\"decision\":{\"opened\":1074.0,\"deadline\":120.0}}","due":1164.0}', 1164, 'web', '{}', 1, 1074);
INSERT INTO tabletop_schema VALUES (2);
SELECT pg_catalog.setval('tabletop_matches_number_seq', 3, true);
SELECT pg_catalog.setval('tabletop_messages_id_seq', 36, true);
SELECT pg_catalog.setval('tabletop_rooms_number_seq', 4, true);
ALTER TABLE ONLY tabletop_deliveries
    ADD CONSTRAINT tabletop_deliveries_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY tabletop_entries
    ADD CONSTRAINT tabletop_entries_pkey PRIMARY KEY (token, "position");
ALTER TABLE ONLY tabletop_matches
    ADD CONSTRAINT tabletop_matches_pkey PRIMARY KEY (number);
ALTER TABLE ONLY tabletop_matches
    ADD CONSTRAINT tabletop_matches_token_key UNIQUE (token);
ALTER TABLE ONLY tabletop_members
    ADD CONSTRAINT tabletop_members_pkey PRIMARY KEY (room, person);
ALTER TABLE ONLY tabletop_messages
    ADD CONSTRAINT tabletop_messages_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tabletop_rooms
    ADD CONSTRAINT tabletop_rooms_name_key UNIQUE (name);
ALTER TABLE ONLY tabletop_rooms
    ADD CONSTRAINT tabletop_rooms_pkey PRIMARY KEY (number);
CREATE INDEX ix_tabletop_deliveries_room ON tabletop_deliveries USING btree (room);
CREATE INDEX ix_tabletop_matches_room ON tabletop_matches USING btree (room);
CREATE INDEX ix_tabletop_members_latest ON tabletop_members USING btree (person, active, at);
CREATE INDEX ix_tabletop_messages_room ON tabletop_messages USING btree (room);
CREATE INDEX ix_tabletop_names_person ON tabletop_names USING btree (person);
CREATE INDEX ix_tabletop_names_room ON tabletop_names USING btree (room);
CREATE INDEX ix_tabletop_rooms_due ON tabletop_rooms USING btree (due);
