-- sources
CREATE TABLE people AS SELECT i AS id, 'name' || i % 5000 AS name FROM range(${rows}) t(i);

-- models
CREATE OR REPLACE TABLE shouted AS SELECT id, shout(name) AS loud FROM people;

-- near misses
CREATE TABLE near_few_rows AS SELECT shout(name) AS loud FROM (SELECT name FROM people GROUP BY name);

-- followed
CREATE MACRO shout_sql(name) AS upper(name);
CREATE OR REPLACE TABLE shouted AS SELECT id, shout_sql(name) AS loud FROM people;
