-- sources
CREATE TABLE visits AS SELECT i % 20 AS page, i * 7 AS visitor, i // 2 AS session FROM range(${rows}) t(i);

-- models
CREATE OR REPLACE TABLE audience AS
SELECT page, count(DISTINCT visitor) AS visitors, count(DISTINCT session) AS sessions FROM visits GROUP BY page;

-- near misses
CREATE TABLE near_small AS SELECT count(DISTINCT visitor) AS n FROM visits WHERE page = 1;
CREATE TABLE near_other_work AS
SELECT count(DISTINCT page) AS n FROM visits WHERE sha256(visitor::VARCHAR) >= '8';
