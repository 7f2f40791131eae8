Error: Invalid or corrupt jarfile gateway
