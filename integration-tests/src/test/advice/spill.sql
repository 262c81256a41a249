-- sources
CREATE TABLE visits AS SELECT hash(i) AS visitor, i % 97 AS page FROM range(${rows} + 1600000) t(i);

-- load
SET threads = 1;
SET memory_limit = '${memory}';

-- models
CREATE OR REPLACE TABLE journeys AS
SELECT a.page, max(b.page) AS next FROM visits a JOIN visits b USING (visitor) GROUP BY 1;

-- near misses
CREATE TABLE near_after_the_spill AS SELECT page, count(*) AS n FROM visits GROUP BY page;

-- followed
${advice}
${models}
