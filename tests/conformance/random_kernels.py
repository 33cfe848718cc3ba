"""Writes programs of random kernels. `python random_kernels.py SEED COUNT` prints one.

The kernels have no races, so every order of their threads gives the same result, as a GPU does. The
generator knows which of its values differ between threads, and puts barriers only where all come.
It also hides such differences from the text, behind pointers, references, calls and constructors.
"""

import random
import sys
from contextlib import contextmanager
from dataclasses import dataclass

# The smallest group of threads that may see a value of its own.
BLOCK, WARP, THREAD = range(3)
# There are so few that most declarations hide another. The last two also hide globals.
NAMES = ["a", "b", "c", "d", "three", "device_word"]
TYPES = ["unsigned", "unsigned", "word", "T", "unsigned char", "unsigned long long", "int", "auto"]

HEAD = """
template <typename T, int N>
__global__ void {name}(const unsigned* in, unsigned* out, int n, Settings settings) {{
  const int count = blockDim.x * blockDim.y * blockDim.z;
  unsigned sum = 1;
"""
KERNEL = (
    HEAD
    + """
  __shared__ unsigned tile[128], totals[4];
  {volatile}__shared__ unsigned lanes[128];
  cg::thread_block group = cg::this_thread_block();
  const int t = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  int id = blockIdx.x * count + t;
  tile[t] = t;
  for (int i = t; i < 4; i += count) totals[i] = 0;
  __syncthreads();
  {body}
  __syncthreads();
  out[1200 + id] = sum + totals[t % 4];
}}
"""
)
FLAT_KERNEL = (
    HEAD
    + """
  const unsigned column = blockIdx.x * blockDim.x + threadIdx.x;
  const int t = threadIdx.y + blockDim.y * threadIdx.z;
  int id = t * gridDim.x * blockDim.x + column;
  {body}
  out[1200 + id] = sum;
}}
"""
)


@dataclass
class Variable:
    # How it is read and written, such as `a`, `*a` or `a[1]`.
    text: str
    spread: int
    can_change: bool = True
    is_unsigned: bool = False


class Kernel:
    def __init__(self, chance, has_volatile):
        self.chance = chance
        self.has_volatile = has_volatile
        # Such a kernel's threads never meet, and it cannot tell where its blocks end.
        self.is_flat = chance.random() < 0.2
        self.has_warps = not self.is_flat and chance.random() < 0.4
        # Such a kernel has things that keep it on fibers.
        self.is_hard = chance.random() < 0.2
        self.scopes = [{"n": Variable("n", BLOCK, can_change=False)}]
        self.control = BLOCK
        # For each loop around this place, which threads may leave it apart.
        self.loops = []
        self.lines = []

    def visible(self):
        return {name: one for scope in self.scopes for name, one in scope.items()}

    def pick(self, *choices):
        return self.chance.choice(choices)

    def leaf(self, spread, hidden):
        visible = {name: one for name, one in self.visible().items() if name != hidden}
        known = [one.text for one in visible.values() if one.spread <= spread]
        if known and self.chance.random() < 0.6:
            return self.chance.choice(known)
        choices = [f"{self.chance.randrange(9)}u", "blockIdx.x", "blockDim.x", "settings.turns"]
        choices += ["table[blockIdx.x]", "in[blockIdx.x]", "sizeof(T)", "N"]
        choices += [name for name in NAMES[-2:] if name not in visible and name != hidden]
        if spread >= WARP and self.has_warps:
            choices += ["threadIdx.x / 32", "threadIdx.y"] * 3
        if spread == THREAD:
            choices += ["threadIdx.x", "threadIdx.y", "threadIdx.z", "t", "id", "in[id]"] * 2
            choices += [self.pick("own_column()", "Column().value" if self.is_hard else "t")]
        return self.chance.choice(choices)

    def value(self, spread, depth=2, hidden=None):
        """An expression of the type unsigned. It does not use the name `hidden`."""
        if depth == 0 or self.chance.random() < 0.3:
            return self.pick("unsigned({})", "(word)({})").format(self.leaf(spread, hidden))
        left, right, third = (self.value(spread, depth - 1, hidden) for _ in range(3))
        return self.pick(
            f"({left} {self.pick('+', '+', '-', '*', '^', '|')} {right})",
            f"({left} {self.pick('>>', '<<', '/', '%')} {self.chance.randint(1, 7)}u)",
            f"({left} & 1 ? {right} : {third})",
            f"{self.pick('min', 'max', 'mix')}({left}, {right})",
            f"in[{left} % 64]",
        )

    def condition(self, spread):
        choices = [f"{self.value(spread)} % 3 {self.pick('==', '!=')} 1"]
        if spread == WARP:
            choices += ["threadIdx.x < 32", "threadIdx.x / 32 == 1", "threadIdx.y == 0"]
        if spread == THREAD:
            bound = f"int({self.value(BLOCK, 1)} % 40)"
            choices += ["id < n", f"t >= {bound}", f"threadIdx.x < {bound} && threadIdx.y != 1"]
            choices += [f"int(threadIdx.x) - 3 > {bound} || id == n", "threadIdx.x == 0"]
        return self.chance.choice(choices)

    def any_spread(self):
        return self.pick(BLOCK, BLOCK, THREAD, WARP if self.has_warps else THREAD)

    @contextmanager
    def braces(self, head, spread=BLOCK, tail=""):
        outer = self.control
        self.control = max(outer, spread)
        self.lines.append(head + " {")
        self.scopes.append({})
        yield
        self.scopes.pop()
        self.lines.append("}" + tail)
        self.control = outer

    def free_name(self):
        free = [name for name in NAMES if name not in self.scopes[-1]]
        return self.chance.choice(free) if free else f"v{len(self.lines)}"

    def changeable(self, test=lambda one: True):
        found = [one for one in self.visible().values() if one.can_change and test(one)]
        return self.chance.choice(found) if found else Variable("sum", THREAD, is_unsigned=True)

    def declare(self):
        name, spread, type_ = self.free_name(), self.any_spread(), self.chance.choice(TYPES)
        # A variable often starts the same for all, and comes to differ later.
        value = self.value(self.pick(spread, BLOCK), hidden=name)
        variable = Variable(name, spread, is_unsigned=type_ in ("unsigned", "word", "T"))
        form = self.chance.randrange(9)
        if form == 0:
            line, variable.can_change = f"const {type_} {name} = {value};", False
        elif form == 1 and type_ != "auto":
            line = f"{type_} {name}; sum += 1; {name} = {value};"
        elif form == 2:
            line, variable = f"word {name}[3] = {{1, {value}}};", Variable(f"{name}[1]", spread)
        elif form == 3:
            line, variable = f"uint2 {name} = {{2, {value}}};", Variable(f"{name}.y", spread)
        elif form == 4:
            line, variable = f"int {name} = id + 2 * t;", Variable(name, THREAD)
        else:
            line = f"{type_} {name} = {value};"
        self.lines.append(line)
        self.scopes[-1][name] = variable

    def assign(self):
        target = self.changeable(lambda one: one.spread >= self.control)
        value = self.value(self.pick(target.spread, BLOCK))
        self.lines.append(
            self.pick(
                f"{target.text} {self.pick('=', '+=', '+=', '-=', '^=')} {value};",
                f"{target.text} = {value};",
                f"sum += 2, {target.text} += {value};",
                f"sum ^= ({target.text} += 1u);",
            )
        )

    def assign_unseen(self):
        target = self.changeable(lambda one: one.spread == THREAD and one.is_unsigned).text
        value, name = self.value(THREAD, 1), f"p{len(self.lines)}"
        forms = [f"bump({target}, {value});", f"bump_at(&{target}, {value});"]
        forms += [f"(t & 1 ? {target} : sum) += 3;", f"{{ word& {name} = {target}; {name} += t; }}"]
        if self.chance.random() < 0.5:
            self.lines.append(self.chance.choice(forms))
            return
        kinds = [(f"word* {name} = &{target};", f"*{name}")]
        kinds += [(f"Link {name}{self.pick('({})', ' = {}').format(target)};", f"*{name}.target")]
        if self.is_hard:
            kinds += [(f"AtEnd {name}{{&{target}}};", f"*{name}.target")]
            kinds += [(f"word& {name} = {target};", name)]
        line, text = self.chance.choice(kinds)
        self.lines.append(line)
        self.scopes[-1][name] = Variable(text, THREAD)

    def record(self):
        value = self.value(THREAD)
        self.lines.append(
            self.pick(
                f"sum = sum * 31 + {value};",
                f"out[id] += sum ^ {value};",
                f"out[400 + 2 * id + 1] ^= {value} + in[id + 5];",
            )
        )
        if self.chance.random() < 0.15:
            sums = "settings.sums" if self.is_flat else self.pick("settings.sums", "totals")
            self.lines.append(f"atomicAdd(&{sums}[{value} % 4], sum);")

    def barrier(self):
        forms = ["__syncthreads();"] * 3 + ["group.sync();", "cg::sync(group);", "wait_for(group);"]
        return self.chance.choice(forms + ["wait_unless(false);"] * self.is_hard)

    def share(self):
        if self.control != BLOCK or self.is_flat:
            self.exchange()
            return
        if self.chance.random() < 0.2:
            self.lines.append(f"sum += mix(hand_round({self.value(THREAD)}, tile, t, count), 1);")
        self.lines += [f"tile[t] = {self.value(THREAD)};", self.barrier()]
        name = self.free_name()
        spread = self.pick(BLOCK, THREAD)
        self.lines.append(f"word {name} = tile[{self.value(spread, 1, hidden=name)} % count];")
        self.scopes[-1][name] = Variable(name, spread, is_unsigned=True)
        self.lines.append(self.barrier())

    def exchange(self):
        if not self.has_warps or self.control == THREAD:
            self.record()
            return
        value, step = self.value(THREAD), f"{self.value(self.any_spread(), 1)} % 32"
        shuffle = self.pick("__shfl_sync", "__shfl_up_sync", "__shfl_down_sync", "__shfl_xor_sync")
        vote = self.pick("__ballot_sync", "__any_sync", "__all_sync")
        # Lanes make a volatile store in step, and so need no barrier between reading and storing.
        add = "lanes[t] += lanes[t ^ 5];" if self.has_volatile else "lanes[t] += 3;"
        self.lines.append(
            self.pick(
                f"sum += {shuffle}(~0u, {value}, {step}, {self.pick(32, 32, 8)});",
                f"sum = max(sum, __shfl_xor_sync(~0u, sum, 1)) + {shuffle}(~0u, t, 2);",
                f"sum ^= 3 * sum_of<{self.pick(4, 32)}>({value});",
                f"sum += {vote}(~0u, {self.condition(THREAD)});",
                f"lanes[t] = {value}; __syncwarp(); {add} __syncwarp(); sum += lanes[t ^ 2];"
                " __syncwarp();",
            )
        )

    def jump(self):
        if self.loops and self.chance.random() < 0.7:
            if self.control <= self.loops[-1]:
                keyword = self.pick("break", "continue")
                self.lines.append(f"if ({self.condition(self.loops[-1])}) {keyword};")
        elif not self.has_warps or self.control < THREAD:
            # A shuffle's result is undefined if its lane has returned.
            spread = WARP if self.has_warps else self.any_spread()
            record = self.pick("", "out[id] += sum;")
            self.lines.append(f"if ({self.condition(spread)}) {{ {record} return; }}")

    def branch(self):
        spread = self.any_spread()
        with self.braces(f"if ({self.condition(spread)})", spread):
            self.statements()
        if self.chance.random() < 0.4:
            with self.braces("else", spread):
                self.statements()

    def selection(self):
        self.lines.append(f"switch ({self.value(THREAD)} % 3) {{")
        loops, self.loops = self.loops, []
        for label in ("case 0:", "case 1:", "default:"):
            with self.braces(label, THREAD, tail=self.pick("", " break;")):
                self.assign()
        self.loops = loops
        self.lines.append("}")

    def loop(self):
        name, spread = self.chance.choice(NAMES), self.any_spread()
        jumps = self.pick(BLOCK, spread, self.any_spread())
        bound, limit = f"{self.value(spread, 1, hidden=name)} % 4", f"limit{len(self.lines)}"
        stride = "blocks * count"
        forms = [
            (f"for (word {name} = 0, {limit} = {bound}; {name} < {limit}; ++{name})", "", spread),
            (f"for (int {name} = -1; {name} <= 1; {name}++)", "", BLOCK),
            (f"for (int {name} = blockDim.x / 2; {name} > 0; {name} >>= 2)", "", BLOCK),
            (f"for (int {name} = id; {name} < 4 * n; {name} += {stride})", "", THREAD),
            (f"{{ word {name} = {bound} + 1; while ({name}-- > 0)", "}", spread),
            (f"{{ int {name} = 0; do", f" while (++{name} < settings.turns); }}", BLOCK),
        ]
        head, tail, counter = self.chance.choice(forms[:4] * 3 + forms[4:])
        self.loops.append(jumps)
        with self.braces(head, max(counter, jumps), tail):
            self.scopes[-1][name] = Variable(name, counter, can_change=False)
            if stride in head:
                self.lines.append(f"out[2000 + {name}] += in[{name}] * sum;")
            self.statements()
        self.loops.pop()

    def block(self):
        with self.braces(""):
            self.statements()

    def statements(self, most=4):
        simple = [self.declare, self.assign, self.record, self.share] * 3
        simple += [self.assign_unseen, self.exchange, self.jump]
        nested = [self.branch, self.loop] * 3 + [self.block, self.selection]
        for _ in range(self.chance.randint(most // 2, most)):
            self.chance.choice(simple + nested if len(self.scopes) < 4 else simple)()
        if self.chance.random() < 0.7:
            values = [f"word({one.text})" for one in self.scopes[-1].values()]
            self.lines.append(f"sum = sum * 7 + ({' ^ '.join(values) or 1});")

    def write(self, name):
        self.statements(most=10)
        body = "\n  ".join(self.lines)
        if self.is_flat:
            body = body.replace("threadIdx.x", "column").replace("blockIdx.x", "blockIdx.y")
            return FLAT_KERNEL.format(name=name, body=body)
        return KERNEL.format(name=name, body=body, volatile="volatile " * self.has_volatile)


def program(seed, count):
    text, calls = '#include "random_kernels.cuh"\n', ""
    for number in range(count):
        name = f"kernel_{seed}_{number}"
        # One `volatile` changes how all the loops of a file are treated.
        kernel = Kernel(random.Random(name), has_volatile=seed % 4 == 0)
        text += kernel.write(name)
        calls += f'  run("{name}", {name}<unsigned, 5>, {int(kernel.has_warps)});\n'
    return f"{text}\nint main() {{\n{calls}}}\n"


if __name__ == "__main__":
    print(program(int(sys.argv[1]), int(sys.argv[2])))
