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
    at double precision NOT NULL,
    lease double precision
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
CREATE TABLE tabletop_spells (
    front_end text NOT NULL,
    games text NOT NULL,
    began double precision NOT NULL,
    ended double precision NOT NULL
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
INSERT INTO tabletop_deliveries VALUES ('c5d62d0f0c534bf66369cae18af9c859', 2, 1030);
INSERT INTO tabletop_deliveries VALUES ('83fb8f3eba79d6ea4c4c66ef59c9e25e', 2, 1030);
INSERT INTO tabletop_deliveries VALUES ('e398a6d506efc1eec00114bc02e18253', 2, 1030);
INSERT INTO tabletop_deliveries VALUES ('baf1c0cad5664910545d31f62ac64dc9', 3, 1030);
INSERT INTO tabletop_deliveries VALUES ('ce93582b2e36689a468288d7aa1379a4', 3, 1030);
INSERT INTO tabletop_deliveries VALUES ('52a1462e2a6de46e9c065d215811a0dc', 3, 1030);
INSERT INTO tabletop_deliveries VALUES ('30d9eeac46fb11dc46093af9bc68b2fb', 3, 1030);
INSERT INTO tabletop_deliveries VALUES ('bcb98edcc3de27a9dea3d7fea5a50b7b', 3, 1030);
INSERT INTO tabletop_deliveries VALUES ('8e00f6594eab45dcbc3466c79677ca8d', 3, 1030);
INSERT INTO tabletop_deliveries VALUES ('168918f490132ec2403baf1c9c24e658', 3, 1030);
INSERT INTO tabletop_deliveries VALUES ('f032fa0194a24495da097bc4918e02c6', 3, 1030);
INSERT INTO tabletop_deliveries VALUES ('4dae91c5d3fd9f0d267f773d4259c240', 3, 1030);
INSERT INTO tabletop_deliveries VALUES ('15e6b93ed224a1b09103ad690781d940', 3, 1061);
INSERT INTO tabletop_deliveries VALUES ('e891bcfde699017bd9c9a13f9552c479', 4, 1066);
INSERT INTO tabletop_deliveries VALUES ('b6bd2c10a5aa9d7324b18b28732fb6a6', 4, 1066);
INSERT INTO tabletop_deliveries VALUES ('ee1429ba2b43968dea9363fbd27c78ef', 4, 1066);
INSERT INTO tabletop_deliveries VALUES ('8345f30bd5e352627d69f0a2537df536', 4, 1066);
INSERT INTO tabletop_entries VALUES ('3bb789b99ed3da32', 0, '{"by": "chance", "event": {"type": "set_aside", "card": "7C"}}');
INSERT INTO tabletop_entries VALUES ('3bb789b99ed3da32', 1, '{"by": "chance", "event": {"type": "set_aside", "card": "3C"}}');
INSERT INTO tabletop_entries VALUES ('3bb789b99ed3da32', 2, '{"by": "chance", "event": {"type": "set_aside", "card": "JD"}}');
INSERT INTO tabletop_entries VALUES ('3bb789b99ed3da32', 3, '{"by": "chance", "event": {"type": "set_aside", "card": "KS"}}');
INSERT INTO tabletop_entries VALUES ('3bb789b99ed3da32', 4, '{"by": "chance", "event": {"type": "set_aside", "card": "JS"}}');
INSERT INTO tabletop_entries VALUES ('3bb789b99ed3da32', 5, '{"by": "chance", "event": {"type": "set_aside", "card": "8S"}}');
INSERT INTO tabletop_entries VALUES ('3bb789b99ed3da32', 6, '{"by": "chance", "event": {"type": "hide", "card": "QS"}}');
INSERT INTO tabletop_entries VALUES ('3bb789b99ed3da32', 7, '{"by": "chance", "event": {"type": "cast", "card": "AD"}}');
INSERT INTO tabletop_entries VALUES ('3bb789b99ed3da32', 8, '{"by": "chance", "event": {"type": "cast", "card": "AH"}}');
INSERT INTO tabletop_entries VALUES ('3bb789b99ed3da32', 9, '{"by": "chance", "event": {"type": "cast", "card": "AC"}}');
INSERT INTO tabletop_entries VALUES ('3bb789b99ed3da32', 10, '{"by": "chance", "event": {"type": "cast", "card": "AS"}}');
INSERT INTO tabletop_entries VALUES ('3bb789b99ed3da32', 11, '{"by": "chance", "event": {"type": "deal", "card": "4S"}}');
INSERT INTO tabletop_entries VALUES ('3bb789b99ed3da32', 12, '{"by": "chance", "event": {"type": "deal", "card": "5H"}}');
INSERT INTO tabletop_entries VALUES ('3bb789b99ed3da32', 13, '{"by": "chance", "event": {"type": "deal", "card": "KH"}}');
INSERT INTO tabletop_entries VALUES ('3bb789b99ed3da32', 14, '{"by": "chance", "event": {"type": "deal", "card": "2S"}}');
INSERT INTO tabletop_entries VALUES ('3bb789b99ed3da32', 15, '{"by": "chance", "event": {"type": "deal", "card": "8D"}}');
INSERT INTO tabletop_entries VALUES ('3bb789b99ed3da32', 16, '{"by": "chance", "event": {"type": "deal", "card": "QH"}}');
INSERT INTO tabletop_entries VALUES ('3bb789b99ed3da32', 17, '{"by": "chance", "event": {"type": "deal", "card": "8C"}}');
INSERT INTO tabletop_entries VALUES ('3bb789b99ed3da32', 18, '{"by": "chance", "event": {"type": "deal", "card": "KD"}}');
INSERT INTO tabletop_entries VALUES ('3bb789b99ed3da32', 19, '{"by": "chance", "event": {"type": "deal", "card": "2H"}}');
INSERT INTO tabletop_entries VALUES ('3bb789b99ed3da32', 20, '{"by": "chance", "event": {"type": "deal", "card": "5S"}}');
INSERT INTO tabletop_entries VALUES ('3bb789b99ed3da32', 21, '{"by": 0, "event": {"type": "draw"}}');
INSERT INTO tabletop_entries VALUES ('3bb789b99ed3da32', 22, '{"by": "chance", "event": {"type": "top_card", "card": "6C"}}');
INSERT INTO tabletop_entries VALUES ('3bb789b99ed3da32', 23, '{"by": 1, "event": {"type": "take", "target": 0}}');
INSERT INTO tabletop_entries VALUES ('3bb789b99ed3da32', 24, '{"by": "chance", "event": {"type": "blind_pick", "card": "4S"}}');
INSERT INTO tabletop_entries VALUES ('3bb789b99ed3da32', 25, '{"by": 2, "event": {"type": "draw"}}');
INSERT INTO tabletop_entries VALUES ('3bb789b99ed3da32', 26, '{"by": "chance", "event": {"type": "top_card", "card": "10H"}}');
INSERT INTO tabletop_entries VALUES ('5fca156375347b63', 0, '{"by": 0, "event": {"type": "lay_out", "row": ["chocolate", "small_cheese", "bacon", "black_cat", "large_cheese"]}}');
INSERT INTO tabletop_entries VALUES ('5fca156375347b63', 1, '{"by": 0, "event": {"type": "cover"}}');
INSERT INTO tabletop_entries VALUES ('5fca156375347b63', 2, '{"by": 0, "event": {"type": "move", "hat": 0, "to": 1}}');
INSERT INTO tabletop_entries VALUES ('5fca156375347b63', 3, '{"by": 0, "event": {"type": "move", "hat": 2, "to": 3}}');
INSERT INTO tabletop_entries VALUES ('5fca156375347b63', 4, '{"by": 0, "event": {"type": "ask", "item": "bacon"}}');
INSERT INTO tabletop_entries VALUES ('5fca156375347b63', 5, '{"by": 1, "event": {"type": "run", "hat": 0}}');
INSERT INTO tabletop_entries VALUES ('853b4a26108be8e8', 0, '{"by": 0, "event": {"type": "lay_out", "row": ["large_cheese", "chocolate", "bacon", "small_cheese", "black_cat"]}}');
INSERT INTO tabletop_entries VALUES ('377227dbc7b4310e', 0, '{"by": "chance", "event": {"type": "set_aside", "card": "2C"}}');
INSERT INTO tabletop_entries VALUES ('377227dbc7b4310e', 1, '{"by": "chance", "event": {"type": "set_aside", "card": "9D"}}');
INSERT INTO tabletop_entries VALUES ('377227dbc7b4310e', 2, '{"by": "chance", "event": {"type": "set_aside", "card": "7C"}}');
INSERT INTO tabletop_entries VALUES ('377227dbc7b4310e', 3, '{"by": "chance", "event": {"type": "set_aside", "card": "5S"}}');
INSERT INTO tabletop_entries VALUES ('377227dbc7b4310e', 4, '{"by": "chance", "event": {"type": "set_aside", "card": "10S"}}');
INSERT INTO tabletop_entries VALUES ('377227dbc7b4310e', 5, '{"by": "chance", "event": {"type": "set_aside", "card": "8C"}}');
INSERT INTO tabletop_entries VALUES ('377227dbc7b4310e', 6, '{"by": "chance", "event": {"type": "hide", "card": "QD"}}');
INSERT INTO tabletop_entries VALUES ('377227dbc7b4310e', 7, '{"by": "chance", "event": {"type": "cast", "card": "AH"}}');
INSERT INTO tabletop_entries VALUES ('377227dbc7b4310e', 8, '{"by": "chance", "event": {"type": "cast", "card": "AD"}}');
INSERT INTO tabletop_entries VALUES ('377227dbc7b4310e', 9, '{"by": "chance", "event": {"type": "cast", "card": "AS"}}');
INSERT INTO tabletop_entries VALUES ('377227dbc7b4310e', 10, '{"by": "chance", "event": {"type": "cast", "card": "AC"}}');
INSERT INTO tabletop_entries VALUES ('377227dbc7b4310e', 11, '{"by": "chance", "event": {"type": "deal", "card": "6H"}}');
INSERT INTO tabletop_entries VALUES ('377227dbc7b4310e', 12, '{"by": "chance", "event": {"type": "deal", "card": "4H"}}');
INSERT INTO tabletop_entries VALUES ('377227dbc7b4310e', 13, '{"by": "chance", "event": {"type": "deal", "card": "QH"}}');
INSERT INTO tabletop_entries VALUES ('377227dbc7b4310e', 14, '{"by": "chance", "event": {"type": "deal", "card": "7D"}}');
INSERT INTO tabletop_entries VALUES ('377227dbc7b4310e', 15, '{"by": "chance", "event": {"type": "deal", "card": "JH"}}');
INSERT INTO tabletop_entries VALUES ('377227dbc7b4310e', 16, '{"by": "chance", "event": {"type": "deal", "card": "2H"}}');
INSERT INTO tabletop_entries VALUES ('377227dbc7b4310e', 17, '{"by": "chance", "event": {"type": "deal", "card": "KS"}}');
INSERT INTO tabletop_entries VALUES ('377227dbc7b4310e', 18, '{"by": "chance", "event": {"type": "deal", "card": "8S"}}');
INSERT INTO tabletop_entries VALUES ('377227dbc7b4310e', 19, '{"by": "chance", "event": {"type": "deal", "card": "6D"}}');
INSERT INTO tabletop_entries VALUES ('377227dbc7b4310e', 20, '{"by": "chance", "event": {"type": "deal", "card": "6C"}}');
INSERT INTO tabletop_matches VALUES (1, '3bb789b99ed3da32', 1, '{"format": 1, "game": "blame-the-cat", "rules_version": 1, "players": ["Ann", "Bo", "Cy", "Di"], "variants": [{"name": "turn-limit", "turns": 3}], "seed": "71539c0aa5454eb57f8f45df4cd5bd0c", "events": []}', 1012, 1000, 1012, '[{"name":"Ann","user":"Ann"},{"name":"Bo","user":"Bo"},{"name":"Cy","user":"Cy"},{"name":"Di","user":"Di"}]', '{"winners":[],"reason":"turn-limit"}');
INSERT INTO tabletop_matches VALUES (2, '5fca156375347b63', 3, '{"format": 1, "game": "black-cat", "rules_version": 1, "players": ["Ann", "Bo", "Cy"], "variants": [], "seed": "8358f2a230e3f98a69107e82b2cc4321", "events": []}', 1030, 1030, NULL, NULL, NULL);
INSERT INTO tabletop_matches VALUES (3, '853b4a26108be8e8', 4, '{"format": 1, "game": "black-cat", "rules_version": 1, "players": ["Ann", "Bo", "Cy"], "variants": [], "seed": "5ea35031d7cf405dd7e5ac7bda6a79ff", "events": []}', 1066, 1066, NULL, NULL, NULL);
INSERT INTO tabletop_matches VALUES (4, '377227dbc7b4310e', 5, '{"format": 1, "game": "blame-the-cat", "rules_version": 1, "players": ["Zo\u00eb", "Bot", "Bot 2", "Bot 3"], "variants": [{"name": "turn-limit", "turns": 8}], "seed": "ed253b3b14356ffe13d46324a8cfc046", "events": []}', 1100, 1100, NULL, NULL, NULL);
INSERT INTO tabletop_members VALUES (1, 'Ann', false, 1012);
INSERT INTO tabletop_members VALUES (1, 'Bo', false, 1012);
INSERT INTO tabletop_members VALUES (1, 'Cy', false, 1012);
INSERT INTO tabletop_members VALUES (1, 'Di', false, 1012);
INSERT INTO tabletop_members VALUES (2, 'Hal', true, 1030);
INSERT INTO tabletop_members VALUES (3, 'Ann', true, 1030);
INSERT INTO tabletop_members VALUES (3, 'Bo', true, 1030);
INSERT INTO tabletop_members VALUES (3, 'Cy', true, 1030);
INSERT INTO tabletop_members VALUES (4, 'Ann', true, 1066);
INSERT INTO tabletop_members VALUES (4, 'Bo', true, 1066);
INSERT INTO tabletop_members VALUES (4, 'Cy', true, 1066);
INSERT INTO tabletop_members VALUES (5, 'web:0f007385b6f9d4b7eeb2748605afe1a9', true, 1100);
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
INSERT INTO tabletop_messages VALUES (15, 2, NULL, 'ref-15', 1030);
INSERT INTO tabletop_messages VALUES (16, 3, NULL, 'ref-16', 1030);
INSERT INTO tabletop_messages VALUES (17, 3, NULL, 'ref-17', 1030);
INSERT INTO tabletop_messages VALUES (18, 3, NULL, 'ref-18', 1030);
INSERT INTO tabletop_messages VALUES (19, 3, NULL, 'ref-19', 1030);
INSERT INTO tabletop_messages VALUES (20, 3, NULL, 'ref-20', 1030);
INSERT INTO tabletop_messages VALUES (21, 3, NULL, 'ref-21', 1030);
INSERT INTO tabletop_messages VALUES (22, 2, NULL, 'ref-22', 1033);
INSERT INTO tabletop_messages VALUES (23, 3, NULL, 'ref-23', 1033);
INSERT INTO tabletop_messages VALUES (24, 2, 15, 'ref-15', 1036);
INSERT INTO tabletop_messages VALUES (25, 3, NULL, 'ref-25', 1036);
INSERT INTO tabletop_messages VALUES (26, 3, 25, 'ref-25', 1039);
INSERT INTO tabletop_messages VALUES (27, 3, 26, 'ref-25', 1046);
INSERT INTO tabletop_messages VALUES (28, 3, NULL, 'ref-28', 1049);
INSERT INTO tabletop_messages VALUES (29, 3, 28, 'ref-28', 1052);
INSERT INTO tabletop_messages VALUES (30, 3, 29, 'ref-28', 1055);
INSERT INTO tabletop_messages VALUES (31, 3, 30, 'ref-28', 1058);
INSERT INTO tabletop_messages VALUES (32, 3, NULL, 'ref-32', 1061);
INSERT INTO tabletop_messages VALUES (33, 3, NULL, 'ref-33', 1064);
INSERT INTO tabletop_messages VALUES (34, 4, NULL, 'ref-34', 1066);
INSERT INTO tabletop_messages VALUES (35, 4, NULL, 'ref-35', 1066);
INSERT INTO tabletop_messages VALUES (36, 4, NULL, 'ref-36', 1069);
INSERT INTO tabletop_messages VALUES (37, 4, NULL, NULL, 1100);
INSERT INTO tabletop_messages VALUES (38, 4, NULL, NULL, 1100);
INSERT INTO tabletop_names VALUES ('Ann', 1, '3bb789b99ed3da32', 'Ann');
INSERT INTO tabletop_names VALUES ('Bo', 1, '3bb789b99ed3da32', 'Bo');
INSERT INTO tabletop_names VALUES ('Cy', 1, '3bb789b99ed3da32', 'Cy');
INSERT INTO tabletop_names VALUES ('Di', 1, '3bb789b99ed3da32', 'Di');
INSERT INTO tabletop_names VALUES ('Hal', 2, '0cfb83f161ef3638', 'Hal');
INSERT INTO tabletop_names VALUES ('Ann', 3, '5fca156375347b63', 'Ann');
INSERT INTO tabletop_names VALUES ('Bo', 3, '5fca156375347b63', 'Bo');
INSERT INTO tabletop_names VALUES ('Cy', 3, '5fca156375347b63', 'Cy');
INSERT INTO tabletop_names VALUES ('Ann', 4, '853b4a26108be8e8', 'Ann');
INSERT INTO tabletop_names VALUES ('Bo', 4, '853b4a26108be8e8', 'Bo');
INSERT INTO tabletop_names VALUES ('Cy', 4, '853b4a26108be8e8', 'Cy');
INSERT INTO tabletop_names VALUES ('web:0f007385b6f9d4b7eeb2748605afe1a9', 5, '377227dbc7b4310e', 'Zoë');
INSERT INTO tabletop_rooms VALUES (1, 'finished', '{"stage":"finished","token":"3bb789b99ed3da32","game":"blame-the-cat","variants":[{"name":"turn-limit","turns":3}],"players":[{"name":"Ann","user":"Ann"},{"name":"Bo","user":"Bo"},{"name":"Cy","user":"Cy"},{"name":"Di","user":"Di"}],"length":27,"ending":"played-out","host":"Ann"}', NULL, 'chat', '{"outbox":{"room":{"lobby":1,"last":13,"hold":3,"free_at":1015.0},"users":{"Cy":{}},"has_refs":true},"token":"3bb789b99ed3da32","stage":"finished","parting":["Ann (diamonds): 2 cards, blame 0\nBo (the Cat, hearts): 5 cards, blame 0\nCy (clubs): 3 cards, blame 0\nDi (spades): 2 cards, blame 0\nPile: 29. Played: none.\nTurns left: 0.","Ann (diamonds): 2 cards, blame 0\nBo (the Cat, hearts): 5 cards, blame 0\nCy (clubs): 3 cards, blame 0\nDi (spades): 2 cards, blame 0\nPile: 29. Played: none.\nYour hand: 6C 5H.\nTurns left: 0.","Ann (diamonds): 2 cards, blame 0\nBo (the Cat, hearts): 5 cards, blame 0\nCy (clubs): 3 cards, blame 0\nDi (spades): 2 cards, blame 0\nPile: 29. Played: none.\nYour hand: 8D QH KH 2S 4S.\nTurns left: 0.","Ann (diamonds): 2 cards, blame 0\nBo (the Cat, hearts): 5 cards, blame 0\nCy (clubs): 3 cards, blame 0\nDi (spades): 2 cards, blame 0\nPile: 29. Played: none.\nYour hand: 8C KD 10H.\nTurns left: 0.","Ann (diamonds): 2 cards, blame 0\nBo (the Cat, hearts): 5 cards, blame 0\nCy (clubs): 3 cards, blame 0\nDi (spades): 2 cards, blame 0\nPile: 29. Played: none.\nYour hand: 2H 5S.\nTurns left: 0."]}', 23, 1012, NULL);
INSERT INTO tabletop_rooms VALUES (2, 'lobby', '{"stage":"lobby","token":"0cfb83f161ef3638","game":"goofspiel","options":{"cards":4},"players":[{"name":"Hal","user":"Hal"},{"name":"Bot","bot":"easy"}],"due":2230.0,"host":"Hal"}', 2230, 'chat', '{"outbox":{"room":{"lobby":24,"last":24,"hold":3,"free_at":1039.0},"has_refs":true},"language":"de","token":"0cfb83f161ef3638","stage":"lobby","lobby":"Ein Tisch ist offen: Goofspiel\nCards for each player: 4\nPlatz 0: Hal\nPlatz 1: Bot (easy)\nSag ''hilfe'' für Anleitung, Plätze und Varianten."}', 8, 1036, NULL);
INSERT INTO tabletop_rooms VALUES (3, 'r', '{"stage":"playing","token":"5fca156375347b63","game":"black-cat","players":[{"name":"Ann","user":"Ann"},{"name":"Bo","user":"Bo"},{"name":"Cy","user":"Cy"}],"length":6,"referee":{"format":1,"places":[{},{},{}],"progress":{"steps":6,"prompt":"aa9a5576d561ab2d"},"pace":3.0,"now":1061.0,"deadline":120.0,"self_paced":true,"stage":"open","decision":{"opened":1061.0,"deadline":120.0}},"due":1151.0,"host":"Ann"}', 1151, 'chat', '{"outbox":{"room":{"repeats":1,"lobby":16,"last":33,"hold":3,"free_at":1067.0},"has_refs":true},"token":"5fca156375347b63","stage":"playing"}', 36, 1064, NULL);
INSERT INTO tabletop_rooms VALUES (4, 'waiting', '{"stage":"playing","token":"853b4a26108be8e8","game":"black-cat","players":[{"name":"Ann","user":"Ann"},{"name":"Bo","user":"Bo"},{"name":"Cy","user":"Cy"}],"length":1,"referee":{"format":1,"places":[{},{},{}],"progress":{"steps":1,"prompt":"fc78ecd3fcc26065"},"pace":3.0,"now":1100.0,"deadline":120.0,"self_paced":true},"host":"Ann"}', 1130, 'chat', '{"outbox":{"room":{"waiting":[{"text":"Round 1. Remember the row: 1 large cheese, 2 chocolate, 3 bacon, 4 small cheese, 5 black cat.","lasting":"","seconds":5.0,"awaited":true}],"footer":{"text":"Round 1. Cheese: Bo 3, Cy 3; supply 34.\nWaiting for Ann.","buttons":[{"label":"My view","command":"@4.853b4a26108be8e8.look"}],"awaited":true},"shown":{"text":"…","lasting":"","id":37},"lobby":34,"last":37,"hold":3,"free_at":1103.0},"offered":[{"text":"…","lasting":"","awaited":true,"id":37,"nonce":"14c0fbc283888f45","first_offered":1100.0,"last_offered":1100.0},{"text":"Black Cat\nYour move. Type ''cover'' when the mice have seen the row.","user":"Ann","buttons":[{"label":"cover","command":"@4.611a3ba0f053dd7e.!e8f4175fac2a"}],"awaited":true,"id":38,"nonce":"4f8b45c13b20e834","first_offered":1100.0,"last_offered":1100.0}],"has_refs":true},"token":"853b4a26108be8e8","stage":"playing","showing":true}', 9, 1100, NULL);
INSERT INTO tabletop_rooms VALUES (5, 'abcdefghjkmn', '{"stage":"playing","token":"377227dbc7b4310e","game":"blame-the-cat","variants":[{"name":"turn-limit","turns":8}],"players":[{"name":"Zoë","user":"web:0f007385b6f9d4b7eeb2748605afe1a9"},{"name":"Bot","bot":"sensible"},{"name":"Bot 2","bot":"sensible"},{"name":"Bot 3","bot":"sensible"}],"asking":[{"id":"21e4f4bd45296549","user":"web:412dc46cc9e3cb26f29f7c1415c55634","name":"Bo","seat":3,"lapses":1110.0,"connected":["web:412dc46cc9e3cb26f29f7c1415c55634"]}],"length":21,"referee":{"format":2,"places":[{},{"person":false,"bot":"sensible"},{"person":false,"bot":"sensible"},{"person":false,"bot":"sensible"}],"progress":{"steps":21,"prompt":"9347a058d06b5aee","at":1100.0},"pace":1.5,"now":1100.0,"deadline":120.0,"stage":"open","decision":{"opened":1100.0,"deadline":120.0},"speed":2.0,"lag":0.5,"draws":true},"due":1190.0,"host":"web:0f007385b6f9d4b7eeb2748605afe1a9","connected":["web:0f007385b6f9d4b7eeb2748605afe1a9"],"speed":2.0}', 1110, 'web', '{}', 1, 1100, NULL);
INSERT INTO tabletop_schema VALUES (3);
INSERT INTO tabletop_spells VALUES ('chat', '["black-cat", "black-cat extra-cheese", "black-cat fewer-hats", "black-cat moved-hats", "black-cat play-off", "blame-the-cat", "blame-the-cat one-way-trade", "blame-the-cat reshuffle", "blame-the-cat six-each", "blame-the-cat turn-limit", "goofspiel"]', 1000, 1076);
INSERT INTO tabletop_spells VALUES ('web', '["black-cat", "black-cat extra-cheese", "black-cat fewer-hats", "black-cat moved-hats", "black-cat play-off", "blame-the-cat", "blame-the-cat one-way-trade", "blame-the-cat reshuffle", "blame-the-cat six-each", "blame-the-cat turn-limit"]', 1100, 1100);
SELECT pg_catalog.setval('tabletop_matches_number_seq', 4, true);
SELECT pg_catalog.setval('tabletop_messages_id_seq', 38, true);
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
CREATE INDEX ix_tabletop_members_latest ON tabletop_members USING btree (person, active, at);
CREATE INDEX ix_tabletop_messages_room ON tabletop_messages USING btree (room);
CREATE INDEX ix_tabletop_names_person ON tabletop_names USING btree (person);
CREATE INDEX ix_tabletop_names_room ON tabletop_names USING btree (room);
CREATE INDEX ix_tabletop_rooms_due ON tabletop_rooms USING btree (due);
CREATE INDEX ix_tabletop_spells_ended ON tabletop_spells USING btree (ended);
