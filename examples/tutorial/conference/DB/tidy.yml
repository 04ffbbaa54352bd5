- title: TIDY
  description: International Conference on Tidying Data
  sub: DB
  rank:
    ccf: B
  dblp: tidy
  confs:
    - year: 2027
      id: tidy27
      link: http://127.0.0.1:8100/tidy-2027/
      timeline:
        - abstract_deadline: '2027-01-15 23:59:59'
          deadline: '2027-01-22 23:59:59'  # research papers
      timezone: AoE
      date: June 23-26, 2027
      place: Naples, Italy
