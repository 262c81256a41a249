-- sources
CREATE TABLE sales AS SELECT i % 3 AS channel, i % 50 AS shop, i % 97 AS amount FROM range(${rows}) t(i);

-- models
CREATE OR REPLACE TABLE channels AS
SELECT 0 AS channel, sum(amount) AS amount FROM sales WHERE channel = 0
UNION ALL SELECT 1, sum(amount) FROM sales WHERE channel = 1
UNION ALL SELECT 2, sum(amount) FROM sales WHERE channel = 2;

-- near misses
CREATE TABLE near_twice AS
SELECT sum(amount) AS amount FROM sales WHERE channel = 0 UNION ALL SELECT sum(shop) FROM sales WHERE channel = 1;

-- followed
CREATE OR REPLACE TABLE channels AS SELECT channel::INTEGER AS channel, sum(amount) AS amount FROM sales GROUP BY 1;
