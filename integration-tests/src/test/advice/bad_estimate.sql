-- sources
CREATE TABLE baskets AS SELECT i * 20 AS first_item FROM range(${rows} // 20) t(i);
CREATE TABLE stock AS SELECT i * 4 AS item, i % 97 AS price FROM range(${rows} // 4) t(i);

-- models
CREATE OR REPLACE TABLE basket_value AS
WITH items AS (SELECT first_item, unnest(range(first_item, first_item + 20)) AS item FROM baskets)
SELECT price, count(*) AS n, max(first_item) AS last FROM items JOIN stock USING (item) GROUP BY 1;

-- near misses
CREATE TABLE near_still_smaller AS
WITH items AS (SELECT unnest(range(first_item, first_item + 2)) AS item FROM baskets)
SELECT price, count(*) AS n FROM items JOIN stock USING (item) GROUP BY 1;
