PRAGMA application_id = 1280199508;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE answers (
        id INTEGER PRIMARY KEY, at REAL, question TEXT, skill TEXT, mastery REAL, revealed INTEGER, mistakes TEXT
    );
INSERT INTO "answers" VALUES(1,1.79907370899004411695e+09,'/lesson:one-move/lone-points/How many clusters are there now?','concepts',1.0,0,'');
INSERT INTO "answers" VALUES(2,1.79907370899689602848e+09,'/lesson:one-move/find/Which two clusters merge next?','pair',1.0,0,'');
CREATE TABLE finished (course TEXT, item TEXT, at REAL, PRIMARY KEY (course, item));
CREATE TABLE places (course TEXT, item TEXT, page TEXT, moves TEXT, at REAL, work TEXT, PRIMARY KEY (course, item));
INSERT INTO "places" VALUES('','lesson:one-move','find','[]',1.79907370899685859679e+09,'{"papers": {"lone-points": {"answer": "5"}, "find": {"pair": "c d"}}, "efforts": {"lone-points": {"answer": {"tries": [["5", "right", "", [], true]], "hints": 0, "revealed": false}}, "find": {"pair": {"tries": [["c d", "right", "", [], true]], "hints": 0, "revealed": false}}}, "stage": "find", "cursor": ""}');
CREATE TABLE recipes (course TEXT, key TEXT, recipe TEXT, PRIMARY KEY (course, key));
INSERT INTO "recipes" VALUES('','quiz:d00a86c558ef28f0','{"title": "five-bacteria", "exam": true, "stages": [{"key": "build", "task": "build", "brief": {"parts": ["sheet", "pair", "height", "row", "linkages"], "exam": true, "required": false, "fixed_scale": false, "introductory": false, "given": [], "merges": null, "most_cells": null, "k": null, "height": null, "between": null, "seed": 936430}, "cohort": 5, "given": [], "settings": {"linkage": "average", "metric": "euclidean", "scale": "none", "heights": null, "decimals": null, "divisive": false}, "data": {"name": "five-bacteria", "kind": "distances", "labels": ["a", "b", "c", "d", "e"], "values": "AAAAAAAAAAAAAAAAAAAxQAAAAAAAADVAAAAAAAAAP0AAAAAAAAA3QAAAAAAAADFAAAAAAAAAAAAAAAAAAAA+QAAAAAAAAEFAAAAAAAAANUAAAAAAAAA1QAAAAAAAAD5AAAAAAAAAAAAAAAAAAAA8QAAAAAAAgENAAAAAAAAAP0AAAAAAAABBQAAAAAAAADxAAAAAAAAAAAAAAAAAAIBFQAAAAAAAADdAAAAAAAAANUAAAAAAAIBDQAAAAAAAgEVAAAAAAAAAAAA=", "columns": [], "classes": [], "class_column": "", "notes": []}}]}');
CREATE TABLE reviews (course TEXT, item TEXT, card TEXT, due REAL, PRIMARY KEY (course, item));
CREATE TABLE unfinished (course TEXT, key TEXT, title TEXT, work TEXT, at REAL, PRIMARY KEY (course, key));
INSERT INTO "unfinished" VALUES('','quiz:d00a86c558ef28f0','five-bacteria, average: build the whole tree (exam)','{"papers": {"build": {"pair": "a b", "height 1 2": "17", "cell 1+2 3": "25.5"}}, "efforts": {}, "stage": "build", "cursor": "cell 1+2 4"}',1.79907370865663814541e+09);
CREATE INDEX answers_by_skill ON answers (skill, id);
COMMIT;
