-- sources
CREATE TABLE visits AS SELECT i AS id, 'page' || i % 50 AS page FROM range(${rows} // 20) t(i);
CREATE TABLE sections AS SELECT 'page' || i AS prefix FROM range(50) t(i);

-- models
CREATE OR REPLACE TABLE hits AS
SELECT prefix, count(*) AS n FROM visits JOIN sections ON starts_with(page, prefix) GROUP BY 1;

-- near misses
CREATE OR REPLACE TABLE near_few_pairs AS
SELECT prefix, count(*) AS n FROM visits JOIN sections ON starts_with(page, prefix)
WHERE id < 1000 GROUP BY 1;
