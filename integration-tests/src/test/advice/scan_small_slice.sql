-- sources
CREATE TABLE events AS
SELECT TIMESTAMP '2020-01-01' + to_seconds(i * 126000000 // ${rows}) AS ts, i % 97 AS amount
FROM range(${rows} * 2) t(i);

-- models
CREATE OR REPLACE TABLE last_month AS
SELECT ts::DATE AS day, sum(amount) AS amount FROM events WHERE strftime(ts, '%Y-%m') = '2027-11' GROUP BY 1;

-- near misses
CREATE TABLE near_pruned AS
SELECT sum(amount) AS amount FROM events WHERE ts >= '2027-11-01' AND ts < '2027-12-01';
CREATE TABLE near_keeps_a_seventh AS SELECT sum(amount) AS amount FROM events WHERE dayofweek(ts) = 1;
