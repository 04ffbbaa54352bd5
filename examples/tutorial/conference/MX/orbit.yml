- title: ORBIT
  description: Symposium on Going Round Again
  sub: MX
  rank:
    ccf: C
  dblp: orbit
  confs:
    - year: 2026
      id: orbit26
      link: http://127.0.0.1:8100/shared/orbit/2026/
      timeline:
        - deadline: '2026-04-10 23:59:59'
      timezone: AoE
      date: September 7-9, 2026
      place: Porto, Portugal
