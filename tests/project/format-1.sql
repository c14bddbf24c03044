PRAGMA application_id = 1130984568;
PRAGMA user_version = 1;
CREATE TABLE item (id INTEGER PRIMARY KEY, position TEXT NOT NULL, data TEXT NOT NULL);
CREATE TABLE exported_key (id INTEGER PRIMARY KEY, key TEXT NOT NULL);
CREATE TABLE kept_apart (id INTEGER, other INTEGER, PRIMARY KEY (id, other));
INSERT INTO item VALUES (1, '[1]', '{"left_out": "Reading list", "file": "week.txt"}');
INSERT INTO item VALUES (2, '[2]', '{
  "text": "Kuhn, T. (1962). Revolutions. Chicago", "place": ["week.txt", "Week 1", ""],
  "spans": [[0, 8, "author", 0.9], [17, 28, "title", 1.0]], "assigned": [[17, 28, "title"]],
  "type": "book", "type_origin": "typed",
  "values": {
    "author": ["Kuhn, T.", [["Kuhn", "T.", "", "", false]], "parsed", [[0, 8, "author", 0.9]], 0.9],
    "title": ["Revolutions", [], "parsed", [[17, 28, "title", 1.0]], 1.0],
    "year": ["1962", [], "typed", [], 1.0]},
  "leftover": ["Chicago"], "confidence": 0.8, "key": "", "columns": {"Course": "HPS 1"},
  "imported": null, "checked": true}');
INSERT INTO item VALUES (3, '[2, -3]', '{
  "text": "Logik", "place": ["old.bib", "", ""], "spans": [], "assigned": [],
  "type": "book", "type_origin": "imported", "values": {"title": ["Logik", [], "imported", [], 1.0]},
  "leftover": [], "confidence": 1.0, "key": "popper", "columns": {},
  "imported": ["bibtex", "book", [["title", "{Logik}"], ["shelf", "{B12}"]], ""], "checked": false}');
INSERT INTO exported_key VALUES (2, 'kuhn1962');
INSERT INTO kept_apart VALUES (2, 3);
