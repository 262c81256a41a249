-- setup
COPY (
  SELECT i % 24 AS month, 'week ' || (i % 24 * 4 + i % 5 % 4) AS week, i % 97 AS amount
  FROM range(${rows}) t(i)
) TO '${folder}/sales' (FORMAT parquet, PARTITION_BY (month));

-- models
CREATE OR REPLACE TABLE one_week AS
SELECT sum(amount) AS amount FROM read_parquet('${folder}/sales/*/*.parquet') WHERE upper(week) = 'WEEK 41';

-- near misses
CREATE TABLE near_pruned AS
SELECT sum(amount) AS amount FROM read_parquet('${folder}/sales/*/*.parquet') WHERE month = 10 AND upper(week) = 'WEEK 41';
CREATE TABLE near_keeps_half AS
SELECT sum(amount) AS amount FROM read_parquet('${folder}/sales/*/*.parquet') WHERE amount % 2 = 0;

-- followed
CREATE OR REPLACE TABLE one_week AS
SELECT sum(amount) AS amount FROM read_parquet('${folder}/sales/*/*.parquet') WHERE month = 10 AND upper(week) = 'WEEK 41';
