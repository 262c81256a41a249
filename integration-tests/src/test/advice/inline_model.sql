-- sources
CREATE TABLE raw_sales AS SELECT i AS id, i % 50 AS shp, i % 97 AS amt FROM range(${rows}) t(i);

-- models
CREATE OR REPLACE TABLE sales AS SELECT id AS sale_id, shp AS shop, amt::INTEGER AS amount FROM raw_sales;
CREATE OR REPLACE TABLE by_shop AS SELECT shop, sum(amount) AS amount FROM sales GROUP BY 1;

-- near misses
CREATE TABLE near_two_readers AS SELECT amt AS amount FROM raw_sales;
CREATE TABLE near_computes AS SELECT amt * 2 AS amount FROM raw_sales;
CREATE TABLE a AS SELECT sum(amount) AS v FROM near_two_readers;
CREATE TABLE b AS SELECT avg(amount) AS v FROM near_two_readers UNION ALL SELECT avg(amount) FROM near_computes;

-- followed
${advice}
CREATE OR REPLACE TABLE by_shop AS SELECT shop, sum(amount) AS amount FROM sales GROUP BY 1;
