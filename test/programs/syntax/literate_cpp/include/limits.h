#define LIMIT 3
#define TWICE(x) ((x) + (x))
included :: String
included = "from the header"
