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
    head text NOT NULL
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
    person text NOT NULL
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
CREATE TABLE tabletop_rooms (
    number bigint NOT NULL,
    name text NOT NULL,
    state text NOT NULL,
    due double precision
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
INSERT INTO tabletop_deliveries VALUES ('37616bab8fa15b0abc110ac818c884f8', 1, 1900);
INSERT INTO tabletop_deliveries VALUES ('4285f71c8acc79ff1e30127c1e9dab8c', 1, 1900);
INSERT INTO tabletop_deliveries VALUES ('d0982fa975bcad33c1eb1ef302407a23', 1, 1900);
INSERT INTO tabletop_deliveries VALUES ('5afee256aba250c7ca4b9f28c152ac7d', 1, 1900);
INSERT INTO tabletop_deliveries VALUES ('1f64c09a8bfbb16a806b0c2c35aa6ccd', 1, 1900);
INSERT INTO tabletop_deliveries VALUES ('b89c6344cc3e1a4ee6001f91bcfbf1a6', 1, 1900);
INSERT INTO tabletop_deliveries VALUES ('d5dc211df321823fb6f0f94abf256892', 1, 1900);
INSERT INTO tabletop_deliveries VALUES ('edfcc584c705977a8eb5c090f0233ba7', 2, 1900);
INSERT INTO tabletop_deliveries VALUES ('28ec2c9b5cff5d74132b24013367b943', 2, 1900);
INSERT INTO tabletop_deliveries VALUES ('93ddc94fcaaaf3f59219149f2618f074', 2, 1900);
INSERT INTO tabletop_deliveries VALUES ('4bbf52409df9251f9ef6aa521381b47d', 2, 1900);
INSERT INTO tabletop_deliveries VALUES ('9fbd1f7fb3d5c1448a6c4b055d00a354', 2, 1900);
INSERT INTO tabletop_deliveries VALUES ('2178ec64ef3eeef4997b734b2390038f', 2, 1900);
INSERT INTO tabletop_deliveries VALUES ('8bf0996c6e9c80623d3cf4d7137ba41c', 2, 1900);
INSERT INTO tabletop_deliveries VALUES ('4fe132e74fb7db78d6ae8858d735704d', 2, 1900);
INSERT INTO tabletop_deliveries VALUES ('dd5b6fb57791e06cd2f2cfcf7bed8ffe', 2, 1900);
INSERT INTO tabletop_deliveries VALUES ('627a09be423338fb398408c359acc062', 2, 1900);
INSERT INTO tabletop_deliveries VALUES ('4367847d338ffcc8c509ab435098e449', 3, 1900);
INSERT INTO tabletop_deliveries VALUES ('7638635945e9c8e5cf523e5b0a34eb3c', 3, 1900);
INSERT INTO tabletop_deliveries VALUES ('474fe8d4832ccbebed1bb59f947f17d1', 3, 1900);
INSERT INTO tabletop_deliveries VALUES ('4e61918963c909f481d93ccacff19781', 4, 1900);
INSERT INTO tabletop_deliveries VALUES ('e4308ba94b2cdcf44c18f2bd2a5c83ae', 4, 1900);
INSERT INTO tabletop_deliveries VALUES ('8db111af6317d3a110b7a227301e6dfb', 4, 1900);
INSERT INTO tabletop_deliveries VALUES ('28e67d042190f1936e1c2ac4ed57bf5b', 4, 1900);
INSERT INTO tabletop_deliveries VALUES ('b32d99e1b858c831a8fc7c1d6ccf0003', 4, 1900);
INSERT INTO tabletop_deliveries VALUES ('376d53760a39cba29a45bf9a29f81904', 4, 1900);
INSERT INTO tabletop_deliveries VALUES ('7df3782565dd4e4b9b1582c17e726278', 4, 1900);
INSERT INTO tabletop_deliveries VALUES ('b7b00ffcdb51f70b8e33c3447ae05795', 4, 1900);
INSERT INTO tabletop_deliveries VALUES ('947c6647501bf8ca47db534deac9cd14', 4, 1900);
INSERT INTO tabletop_deliveries VALUES ('a75c11db0b69e447c96d109ca45f2c5b', 4, 1900);
INSERT INTO tabletop_deliveries VALUES ('51b08f0cce6b7a3ca97cd4e70ecc9762', 5, 1995);
INSERT INTO tabletop_deliveries VALUES ('4ee5966415eada30df8d69bbce1f2cca', 5, 1995);
INSERT INTO tabletop_deliveries VALUES ('4a3b623be81718b379fab1c6c463a614', 5, 1995);
INSERT INTO tabletop_deliveries VALUES ('3037b2b64751121a0a462f238cef41d4', 5, 1995);
INSERT INTO tabletop_deliveries VALUES ('fabb641064cc125bc5ceb3bbf7abaaf4', 5, 1995);
INSERT INTO tabletop_deliveries VALUES ('930eed6a907a3bfe8a52af998d5e3be5', 5, 1995);
INSERT INTO tabletop_deliveries VALUES ('8201943c1806fdd4bdbe96f30e06e418', 5, 1995);
INSERT INTO tabletop_deliveries VALUES ('5d14e64fb6e4651e152b7f9f7766252d', 4, 2001);
INSERT INTO tabletop_entries VALUES ('3886bb3bedbca797', 0, '{"by": "chance", "event": {"type": "set_aside", "card": "7C"}}');
INSERT INTO tabletop_entries VALUES ('3886bb3bedbca797', 1, '{"by": "chance", "event": {"type": "set_aside", "card": "4C"}}');
INSERT INTO tabletop_entries VALUES ('3886bb3bedbca797', 2, '{"by": "chance", "event": {"type": "set_aside", "card": "QD"}}');
INSERT INTO tabletop_entries VALUES ('3886bb3bedbca797', 3, '{"by": "chance", "event": {"type": "set_aside", "card": "10D"}}');
INSERT INTO tabletop_entries VALUES ('3886bb3bedbca797', 4, '{"by": "chance", "event": {"type": "set_aside", "card": "KS"}}');
INSERT INTO tabletop_entries VALUES ('3886bb3bedbca797', 5, '{"by": "chance", "event": {"type": "set_aside", "card": "10S"}}');
INSERT INTO tabletop_entries VALUES ('3886bb3bedbca797', 6, '{"by": "chance", "event": {"type": "hide", "card": "QS"}}');
INSERT INTO tabletop_entries VALUES ('3886bb3bedbca797', 7, '{"by": "chance", "event": {"type": "cast", "card": "AD"}}');
INSERT INTO tabletop_entries VALUES ('3886bb3bedbca797', 8, '{"by": "chance", "event": {"type": "cast", "card": "AH"}}');
INSERT INTO tabletop_entries VALUES ('3886bb3bedbca797', 9, '{"by": "chance", "event": {"type": "cast", "card": "AS"}}');
INSERT INTO tabletop_entries VALUES ('3886bb3bedbca797', 10, '{"by": "chance", "event": {"type": "cast", "card": "AC"}}');
INSERT INTO tabletop_entries VALUES ('3886bb3bedbca797', 11, '{"by": "chance", "event": {"type": "deal", "card": "9H"}}');
INSERT INTO tabletop_entries VALUES ('3886bb3bedbca797', 12, '{"by": "chance", "event": {"type": "deal", "card": "6C"}}');
INSERT INTO tabletop_entries VALUES ('3886bb3bedbca797', 13, '{"by": "chance", "event": {"type": "deal", "card": "9D"}}');
INSERT INTO tabletop_entries VALUES ('3886bb3bedbca797', 14, '{"by": "chance", "event": {"type": "deal", "card": "7S"}}');
INSERT INTO tabletop_entries VALUES ('3886bb3bedbca797', 15, '{"by": "chance", "event": {"type": "deal", "card": "10C"}}');
INSERT INTO tabletop_entries VALUES ('3886bb3bedbca797', 16, '{"by": "chance", "event": {"type": "deal", "card": "2H"}}');
INSERT INTO tabletop_entries VALUES ('3886bb3bedbca797', 17, '{"by": "chance", "event": {"type": "deal", "card": "10H"}}');
INSERT INTO tabletop_entries VALUES ('3886bb3bedbca797', 18, '{"by": "chance", "event": {"type": "deal", "card": "2D"}}');
INSERT INTO tabletop_entries VALUES ('3886bb3bedbca797', 19, '{"by": "chance", "event": {"type": "deal", "card": "4S"}}');
INSERT INTO tabletop_entries VALUES ('3886bb3bedbca797', 20, '{"by": "chance", "event": {"type": "deal", "card": "JD"}}');
INSERT INTO tabletop_entries VALUES ('3886bb3bedbca797', 21, '{"by": 0, "event": {"type": "draw"}}');
INSERT INTO tabletop_entries VALUES ('3886bb3bedbca797', 22, '{"by": "chance", "event": {"type": "top_card", "card": "3H"}}');
INSERT INTO tabletop_entries VALUES ('3886bb3bedbca797', 23, '{"by": 1, "event": {"type": "take", "target": 0}}');
INSERT INTO tabletop_entries VALUES ('3886bb3bedbca797', 24, '{"by": "chance", "event": {"type": "blind_pick", "card": "9H"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 0, '{"by": "chance", "event": {"type": "set_aside", "card": "JS"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 1, '{"by": "chance", "event": {"type": "set_aside", "card": "QC"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 2, '{"by": "chance", "event": {"type": "set_aside", "card": "2S"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 3, '{"by": "chance", "event": {"type": "set_aside", "card": "5S"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 4, '{"by": "chance", "event": {"type": "set_aside", "card": "8D"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 5, '{"by": "chance", "event": {"type": "set_aside", "card": "7D"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 6, '{"by": "chance", "event": {"type": "hide", "card": "2H"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 7, '{"by": "chance", "event": {"type": "cast", "card": "AS"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 8, '{"by": "chance", "event": {"type": "cast", "card": "AH"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 9, '{"by": "chance", "event": {"type": "cast", "card": "AD"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 10, '{"by": "chance", "event": {"type": "cast", "card": "AC"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 11, '{"by": "chance", "event": {"type": "deal", "card": "6H"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 12, '{"by": "chance", "event": {"type": "deal", "card": "6S"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 13, '{"by": "chance", "event": {"type": "deal", "card": "KS"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 14, '{"by": "chance", "event": {"type": "deal", "card": "6C"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 15, '{"by": "chance", "event": {"type": "deal", "card": "5H"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 16, '{"by": "chance", "event": {"type": "deal", "card": "KH"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 17, '{"by": "chance", "event": {"type": "deal", "card": "4S"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 18, '{"by": "chance", "event": {"type": "deal", "card": "2C"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 19, '{"by": "chance", "event": {"type": "deal", "card": "7C"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 20, '{"by": "chance", "event": {"type": "deal", "card": "4H"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 21, '{"by": 0, "event": {"type": "draw"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 22, '{"by": "chance", "event": {"type": "top_card", "card": "10S"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 23, '{"by": 1, "event": {"type": "take", "target": 0}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 24, '{"by": "chance", "event": {"type": "blind_pick", "card": "6S"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 25, '{"by": 2, "event": {"type": "draw"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 26, '{"by": "chance", "event": {"type": "top_card", "card": "8C"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 27, '{"by": 3, "event": {"type": "draw"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 28, '{"by": "chance", "event": {"type": "top_card", "card": "2D"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 29, '{"by": 0, "event": {"type": "draw"}}');
INSERT INTO tabletop_entries VALUES ('33841aa811366f45', 30, '{"by": "chance", "event": {"type": "top_card", "card": "5C"}}');
INSERT INTO tabletop_entries VALUES ('386a56a7d0048f41', 0, '{"by": 0, "event": {"type": "lay_out", "row": ["chocolate", "bacon", "small_cheese", "large_cheese", "black_cat"]}}');
INSERT INTO tabletop_entries VALUES ('386a56a7d0048f41', 1, '{"by": 0, "event": {"type": "cover"}}');
INSERT INTO tabletop_entries VALUES ('386a56a7d0048f41', 2, '{"by": 0, "event": {"type": "move", "hat": 0, "to": 1}}');
INSERT INTO tabletop_entries VALUES ('386a56a7d0048f41', 3, '{"by": 0, "event": {"type": "move", "hat": 2, "to": 3}}');
INSERT INTO tabletop_entries VALUES ('386a56a7d0048f41', 4, '{"by": 0, "event": {"type": "ask", "item": "bacon"}}');
INSERT INTO tabletop_entries VALUES ('a2c5e99531b02a93', 0, '{"by": 0, "event": {"type": "lay_out", "row": ["black_cat", "bacon", "chocolate", "small_cheese", "large_cheese"]}}');
INSERT INTO tabletop_entries VALUES ('a2c5e99531b02a93', 1, '{"by": 0, "event": {"type": "cover"}}');
INSERT INTO tabletop_entries VALUES ('a2c5e99531b02a93', 2, '{"by": 0, "event": {"type": "move", "hat": 0, "to": 1}}');
INSERT INTO tabletop_entries VALUES ('386a56a7d0048f41', 5, '{"by": 1, "event": {"type": "run", "hat": 0}}');
INSERT INTO tabletop_matches VALUES (1, '3886bb3bedbca797', 1, '{
  "format": 1,
  "game": "blame-the-cat",
  "rules_version": 1,
  "players": ["Ann", "Bo", "Cy", "Di"],
  "variants": [{"name": "turn-limit", "turns": 2}],
  "seed": "01404b136de4479e2df7a188c7b4fd9e",
  "events": []
}
');
INSERT INTO tabletop_matches VALUES (2, '33841aa811366f45', 2, '{
  "format": 1,
  "game": "blame-the-cat",
  "rules_version": 1,
  "players": ["Flo", "Gil", "Jo", "Kit"],
  "variants": [{"name": "turn-limit", "turns": 12}],
  "seed": "fdf6a36d52887b5540bd16317c598c33",
  "events": []
}
');
INSERT INTO tabletop_matches VALUES (3, '386a56a7d0048f41', 4, '{
  "format": 1,
  "game": "black-cat",
  "rules_version": 1,
  "players": ["Ann", "Bo", "Cy", "Di"],
  "variants": [],
  "seed": "9b9dd1b2d7727be997fb4bfcf03aca00",
  "events": []
}
');
INSERT INTO tabletop_matches VALUES (4, 'a2c5e99531b02a93', 5, '{
  "format": 1,
  "game": "black-cat",
  "rules_version": 1,
  "players": ["Ed", "Bot", "Bot 2"],
  "variants": [],
  "seed": "f771b6ce05c3e78ea7d576bd64522c52",
  "events": []
}
');
INSERT INTO tabletop_members VALUES (1, 'Bo');
INSERT INTO tabletop_members VALUES (1, 'Cy');
INSERT INTO tabletop_members VALUES (1, 'Ann');
INSERT INTO tabletop_members VALUES (1, 'Di');
INSERT INTO tabletop_members VALUES (2, 'Gil');
INSERT INTO tabletop_members VALUES (2, 'Kit');
INSERT INTO tabletop_members VALUES (2, 'Jo');
INSERT INTO tabletop_members VALUES (2, 'Flo');
INSERT INTO tabletop_members VALUES (3, 'Hal');
INSERT INTO tabletop_members VALUES (3, 'Io');
INSERT INTO tabletop_members VALUES (4, 'Bo');
INSERT INTO tabletop_members VALUES (4, 'Cy');
INSERT INTO tabletop_members VALUES (4, 'Ann');
INSERT INTO tabletop_members VALUES (4, 'Di');
INSERT INTO tabletop_members VALUES (5, 'Ed');
INSERT INTO tabletop_messages VALUES (1, 1, NULL, 'ref-1', 1900);
INSERT INTO tabletop_messages VALUES (2, 1, NULL, 'ref-2', 1900);
INSERT INTO tabletop_messages VALUES (3, 1, NULL, 'ref-3', 1900);
INSERT INTO tabletop_messages VALUES (4, 1, NULL, 'ref-4', 1900);
INSERT INTO tabletop_messages VALUES (5, 1, NULL, 'ref-5', 1900);
INSERT INTO tabletop_messages VALUES (6, 1, NULL, 'ref-6', 1900);
INSERT INTO tabletop_messages VALUES (7, 1, NULL, 'ref-7', 1900);
INSERT INTO tabletop_messages VALUES (8, 1, NULL, 'ref-8', 1900);
INSERT INTO tabletop_messages VALUES (9, 1, NULL, 'ref-9', 1900);
INSERT INTO tabletop_messages VALUES (10, 2, NULL, 'ref-10', 1900);
INSERT INTO tabletop_messages VALUES (11, 2, NULL, 'ref-11', 1900);
INSERT INTO tabletop_messages VALUES (12, 2, NULL, 'ref-12', 1900);
INSERT INTO tabletop_messages VALUES (13, 2, NULL, 'ref-13', 1900);
INSERT INTO tabletop_messages VALUES (14, 2, NULL, 'ref-14', 1900);
INSERT INTO tabletop_messages VALUES (15, 2, NULL, 'ref-15', 1900);
INSERT INTO tabletop_messages VALUES (16, 2, NULL, 'ref-16', 1900);
INSERT INTO tabletop_messages VALUES (17, 2, NULL, 'ref-17', 1900);
INSERT INTO tabletop_messages VALUES (18, 2, NULL, 'ref-18', 1900);
INSERT INTO tabletop_messages VALUES (19, 2, NULL, 'ref-19', 1900);
INSERT INTO tabletop_messages VALUES (20, 2, NULL, 'ref-20', 1900);
INSERT INTO tabletop_messages VALUES (21, 2, NULL, 'ref-21', 1900);
INSERT INTO tabletop_messages VALUES (22, 2, NULL, 'ref-22', 1900);
INSERT INTO tabletop_messages VALUES (23, 2, NULL, 'ref-23', 1900);
INSERT INTO tabletop_messages VALUES (24, 2, NULL, 'ref-24', 1900);
INSERT INTO tabletop_messages VALUES (25, 2, NULL, 'ref-25', 1900);
INSERT INTO tabletop_messages VALUES (26, 3, NULL, 'ref-26', 1900);
INSERT INTO tabletop_messages VALUES (27, 4, NULL, 'ref-27', 1900);
INSERT INTO tabletop_messages VALUES (28, 4, NULL, 'ref-28', 1900);
INSERT INTO tabletop_messages VALUES (29, 4, NULL, 'ref-29', 1900);
INSERT INTO tabletop_messages VALUES (30, 4, NULL, 'ref-30', 1900);
INSERT INTO tabletop_messages VALUES (31, 4, NULL, 'ref-31', 1900);
INSERT INTO tabletop_messages VALUES (32, 4, NULL, 'ref-32', 1900);
INSERT INTO tabletop_messages VALUES (33, 1, NULL, 'ref-33', 1903);
INSERT INTO tabletop_messages VALUES (34, 2, NULL, 'ref-34', 1903);
INSERT INTO tabletop_messages VALUES (35, 3, NULL, 'ref-35', 1903);
INSERT INTO tabletop_messages VALUES (36, 4, NULL, 'ref-36', 1903);
INSERT INTO tabletop_messages VALUES (37, 4, NULL, 'ref-37', 1906);
INSERT INTO tabletop_messages VALUES (38, 4, 37, 'ref-37', 1913);
INSERT INTO tabletop_messages VALUES (39, 4, NULL, 'ref-39', 1916);
INSERT INTO tabletop_messages VALUES (40, 4, 39, 'ref-39', 1919);
INSERT INTO tabletop_messages VALUES (41, 4, 40, 'ref-39', 1922);
INSERT INTO tabletop_messages VALUES (42, 5, NULL, 'ref-42', 1995);
INSERT INTO tabletop_messages VALUES (43, 5, NULL, 'ref-43', 1995);
INSERT INTO tabletop_messages VALUES (44, 5, NULL, 'ref-44', 1995);
INSERT INTO tabletop_messages VALUES (45, 5, NULL, 'ref-45', 1995);
INSERT INTO tabletop_messages VALUES (46, 5, NULL, 'ref-46', 1995);
INSERT INTO tabletop_messages VALUES (47, 5, NULL, 'ref-47', 1998);
INSERT INTO tabletop_messages VALUES (48, 5, NULL, 'ref-48', 2001);
INSERT INTO tabletop_messages VALUES (49, 4, NULL, NULL, 2001);
INSERT INTO tabletop_rooms VALUES (1, 'finished', '{"stage":"finished","token":"3886bb3bedbca797","game":"blame-the-cat","variants":[{"name":"turn-limit","turns":2}],"players":[{"name":"Ann","user":"Ann"},{"name":"Bo","user":"Bo"},{"name":"Cy","user":"Cy"},{"name":"Di","user":"Di"}],"length":25,"opened":1903,"outbox":{"room":{"last":33,"hold":3.0,"free_at":1906.0},"settled":1903}}', NULL);
INSERT INTO tabletop_rooms VALUES (2, 'cards', '{"stage":"playing","token":"33841aa811366f45","game":"blame-the-cat","variants":[{"name":"turn-limit","turns":12}],"players":[{"name":"Flo","user":"Flo"},{"name":"Gil","user":"Gil"},{"name":"Jo","user":"Jo"},{"name":"Kit","user":"Kit"}],"length":31,"opened":1903,"wait":120.0,"outbox":{"room":{"last":34,"hold":3.0,"free_at":1906.0},"settled":1903}}', 2023);
INSERT INTO tabletop_rooms VALUES (3, 'lobby', '{"stage":"lobby","token":"a22c5f7e64095647","game":"black-cat","variants":[{"name":"moved-hats","count":3}],"players":[{"name":"Hal","user":"Hal"},{"name":"Io","user":"Io"},{"name":"Bot"}],"opened":1900.0,"wait":1200.0,"outbox":{"room":{"last":35,"hold":3.0,"free_at":1906.0}}}', 3100);
INSERT INTO tabletop_rooms VALUES (5, 'row', '{"stage":"playing","token":"a2c5e99531b02a93","game":"black-cat","players":[{"name":"Ed","user":"Ed"},{"name":"Bot"},{"name":"Bot 2"}],"length":3,"wait":120.0,"outbox":{"room":{"waiting":[{"text":"Ed covers the row.","awaited":true},{"text":"Hat 1 moves to place 2.","lasting":"","awaited":true}],"footer":{"text":"Round 1. Cheese: Bot 3, Bot 2 3; supply 34.\nWaiting for Ed.","buttons":[{"label":"My hand","command":"@5.a2c5e99531b02a93.look"}],"awaited":true},"shown":{"text":"Round 1. Remember the row: 1 black cat, 2 bacon, 3 chocolate, 4 small cheese, 5 large cheese.","lasting":"","awaited":true,"id":48},"repeats":1,"last":48,"hold":6.200000000000001,"free_at":2007.2},"settled":2001}}', 2007.2);
INSERT INTO tabletop_rooms VALUES (4, 'race', '{"stage":"playing","token":"386a56a7d0048f41","game":"black-cat","players":[{"name":"Ann","user":"Ann"},{"name":"Bo","user":"Bo"},{"name":"Cy","user":"Cy"},{"name":"Di","user":"Di"}],"length":6,"opened":1922.0,"wait":120,"outbox":{"room":{"repeats":1,"last":49,"hold":3,"free_at":2064},"offered":[{"text":"Bo sits on hat 1.\n\nRound 1. Cheese: Bo 3, Cy 3, Di 3; supply 31.\nWanted: the bacon.\nWaiting for Cy and Di.","buttons":[{"label":"hat 1","command":"@4.6604ce370c28b23b.!81930cf7ac81"},{"label":"hat 2","command":"@4.6604ce370c28b23b.!2afccfd5a201"},{"label":"hat 3","command":"@4.6604ce370c28b23b.!c2f6408f8276"},{"label":"hat 4","command":"@4.6604ce370c28b23b.!db88daf2f590"},{"label":"hat 5","command":"@4.6604ce370c28b23b.!cead4e28f15c"},{"label":"My hand","command":"@4.386a56a7d0048f41.look"}],"id":49,"first_offered":2001,"last_offered":2001}],"settled":1922.0}}', 2031);
INSERT INTO tabletop_schema VALUES (1);
SELECT pg_catalog.setval('tabletop_matches_number_seq', 4, true);
SELECT pg_catalog.setval('tabletop_messages_id_seq', 49, true);
SELECT pg_catalog.setval('tabletop_rooms_number_seq', 5, true);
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
CREATE INDEX ix_tabletop_members_person ON tabletop_members USING btree (person);
CREATE INDEX ix_tabletop_messages_room ON tabletop_messages USING btree (room);
CREATE INDEX ix_tabletop_rooms_due ON tabletop_rooms USING btree (due);
