-- sources
CREATE TABLE sales AS SELECT i AS id, i % 97 AS amount FROM range(${rows}) t(i);

-- models
CREATE OR REPLACE TABLE forgotten AS SELECT id, amount * 2 AS doubled FROM sales;

-- near misses
CREATE TABLE near_read_by_model AS FROM sales LIMIT 10;
CREATE TABLE near_queried AS FROM near_read_by_model;
CREATE TABLE near_behind_view AS FROM sales LIMIT 10;
CREATE VIEW report AS FROM near_behind_view;
CREATE TABLE near_exposed AS FROM sales LIMIT 10;
SELECT * FROM near_queried;
SELECT * FROM report;
