"""What Korean joins to the end of a noun: particles, the plural mark and the commonest forms of "to be"."""

PARTICLES = """이 가 은 는 을 를 의 에 에서 에게 한테 께 께서 와 과 랑 하고 도 만 로 으로 부터 까지 처럼 보다
마저 조차 나 들 이다 이었다 였다 입니다 이야 이라 이라고 이라는"""
