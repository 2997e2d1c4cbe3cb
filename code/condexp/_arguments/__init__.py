"""Convert and check what users pass in.

Every error names the argument, the cause and the cure. Arrays are not copied unless they must be,
so callers never write into what these functions return. pandas is never imported here: if it is
not loaded, no argument can be a pandas object.
"""

from condexp._arguments.arrays import all_finite, numbers, read_only, representable
from condexp._arguments.basics import Floats, Function, Names, is_frame, is_series, listing, place
from condexp._arguments.categories import Coding
from condexp._arguments.evaluation import Points, points
from condexp._arguments.fitting import new_weights, refuse_other_rows, regression
from condexp._arguments.naming import is_one_name, names, numbered, positions
from condexp._arguments.parameters import affine, affine_map, moments, named_rows, observed
from condexp._arguments.samples import Sample, bin_edges, pairs, sample
from condexp._arguments.scalars import count, exact, flag, function, generator, number, upper_tail
from condexp._arguments.tabular import Columns, columns
