-- sources
CREATE TABLE sales AS SELECT (hash(i) % 100000)::INTEGER AS customer, i % 97 AS amount FROM range(${rows}) t(i);

-- models
CREATE OR REPLACE TABLE sorted_sales AS SELECT customer, amount FROM sales ORDER BY customer;

-- near misses
CREATE TABLE near_pruned_on AS SELECT customer, amount FROM sales WHERE amount < 9 ORDER BY customer;
CREATE TABLE near_limited AS SELECT customer, amount FROM sales ORDER BY customer LIMIT 100;
CREATE TABLE near_final AS SELECT amount, count(*) AS n FROM near_limited GROUP BY 1 ORDER BY 2;
CREATE TABLE one_customer AS FROM near_pruned_on WHERE customer = 500;
CREATE TABLE near_by_position AS SELECT * FROM near_pruned_on ORDER BY 1;
CREATE TABLE near_by_expression AS SELECT * FROM near_pruned_on ORDER BY customer // 10;
CREATE TABLE few_customers AS
FROM near_by_position WHERE customer < 500 UNION ALL FROM near_by_expression WHERE customer < 500;

-- readers
CREATE OR REPLACE TABLE total AS SELECT sum(amount) AS amount FROM sorted_sales;
