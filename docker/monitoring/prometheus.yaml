global:
  scrape_interval: 10s
scrape_configs:
  - job_name: perigee
    static_configs:
      - targets: ["server:28780"]
