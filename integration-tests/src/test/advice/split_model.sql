-- sources
CREATE TABLE sales AS SELECT hash(i) % 50000 AS customer, i % 50 AS shop, i % 97 AS amount FROM range(${rows}) t(i);
CREATE TABLE refunds AS SELECT hash(i) % 50000 AS customer, i % 13 AS amount FROM range(${rows} // 2) t(i);
CREATE TABLE tiny AS FROM sales LIMIT 10;

-- models
CREATE OR REPLACE TABLE mart AS
WITH spend AS (SELECT customer, median(amount) AS typical, max(sha1(shop::VARCHAR)) AS shop FROM sales GROUP BY 1),
returned AS (SELECT customer, median(amount) AS back FROM refunds GROUP BY 1),
net AS (SELECT customer, shop, typical - back AS worth FROM spend JOIN returned USING (customer)),
ranked AS (SELECT *, rank() OVER (PARTITION BY shop ORDER BY worth) AS place FROM net)
SELECT * FROM ranked WHERE place <= 10;

-- near misses
CREATE TABLE near_quick AS
WITH a AS (SELECT shop, sum(amount) AS v FROM tiny GROUP BY 1),
b AS (SELECT shop, max(amount) AS w FROM tiny GROUP BY 1),
c AS (FROM a JOIN b USING (shop)),
d AS (SELECT *, rank() OVER (ORDER BY v) AS place FROM c)
SELECT * FROM d;

-- readers
CREATE OR REPLACE TABLE leaders AS FROM mart WHERE place = 1;
