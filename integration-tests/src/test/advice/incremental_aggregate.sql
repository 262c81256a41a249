-- sources
CREATE MACRO sales_between(low, high) AS TABLE
SELECT DATE '2000-01-01' + (i // 2500)::INTEGER AS day, i % 2000 AS shop, i % 13 AS amount
FROM range(low, high) t(i);
CREATE TABLE sales AS FROM sales_between(0, ${rows} // 2);

-- load
INSERT INTO sales
FROM sales_between(${rows} // 2 + (${run} - 1) * 1100, ${rows} // 2 + ${run} * 1100);

-- models
CREATE OR REPLACE TABLE daily_sales AS
SELECT day, shop, sum(amount)::BIGINT AS amount FROM sales GROUP BY day, shop;

-- near misses
CREATE OR REPLACE TABLE near_few_groups AS SELECT day, sum(amount) AS amount FROM sales GROUP BY day;
