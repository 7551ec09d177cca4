-- | Directed graphs as adjacency arrays, and what depth-first search tells of them in linear time.
module Data.Graph
  ( Graph, Bounds, Edge, Vertex, Table, graphFromEdges, graphFromEdges', buildG
  , vertices, edges, outdegree, indegree, transposeG
  , dfs, dff, topSort, reverseTopSort, components, scc, reachable, path
  , SCC (..), stronglyConnComp, stronglyConnCompR, flattenSCC, flattenSCCs, Tree (..), Forest
  ) where

import Control.DeepSeq (NFData (..))
import Control.Monad.ST (ST, runST)
import Data.Array
import Data.Array.ST (STUArray, newArray, readArray, writeArray)
import Data.Data (Data)
import Data.List (sortOn)
import qualified Data.Map as Map
import Data.Maybe (mapMaybe)
import Data.Tree
import GHC.Generics (Generic, Generic1)

type Vertex = Int
type Table a = Array Vertex a
type Graph = Array Vertex [Vertex]
type Edge = (Vertex, Vertex)
type Bounds = (Vertex, Vertex)

-- Building

buildG :: Bounds -> [Edge] -> Graph
buildG = accumArray (flip (:)) []

-- | Vertices are numbered in the order of their keys. An edge to a key that is not listed is dropped.
graphFromEdges :: Ord key => [(node, key, [key])] -> (Graph, Vertex -> (node, key, [key]), key -> Maybe Vertex)
graphFromEdges entries = (fmap (\(_, _, targets) -> mapMaybe vertexOf targets) table, (table !), vertexOf)
  where
    keyOf (_, key, _) = key
    sorted = sortOn keyOf entries
    table = listArray (0, length sorted - 1) sorted
    numbers = Map.fromAscList (zip (map keyOf sorted) [0 ..])
    vertexOf key = Map.lookup key numbers

graphFromEdges' :: Ord key => [(node, key, [key])] -> (Graph, Vertex -> (node, key, [key]))
graphFromEdges' entries = let (graph, entryOf, _) = graphFromEdges entries in (graph, entryOf)

vertices :: Graph -> [Vertex]
vertices = indices

edges :: Graph -> [Edge]
edges graph = [(from, to) | (from, targets) <- assocs graph, to <- targets]

reversedEdges :: Graph -> [Edge]
reversedEdges graph = [(to, from) | (from, to) <- edges graph]

outdegree, indegree :: Graph -> Array Vertex Int
outdegree = fmap length
indegree = outdegree . transposeG

transposeG :: Graph -> Graph
transposeG graph = buildG (bounds graph) (reversedEdges graph)

-- Searching

-- | The trees of a search from each root in turn that no earlier one has reached.
dfs :: Graph -> [Vertex] -> [Tree Vertex]
dfs graph roots = runST (newArray (bounds graph) False >>= \seen -> visit graph seen [] roots)

visit :: Graph -> STUArray s Vertex Bool -> [Tree Vertex] -> [Vertex] -> ST s [Tree Vertex]
visit _ _ done [] = return (reverse done)
visit graph seen done (vertex : others) = do
  known <- readArray seen vertex
  if known
    then visit graph seen done others
    else do
      writeArray seen vertex True
      children <- visit graph seen [] (graph ! vertex)
      visit graph seen (Node vertex children : done) others

dff, components, scc :: Graph -> [Tree Vertex]
dff graph = dfs graph (vertices graph)
components graph = dff (buildG (bounds graph) (edges graph ++ reversedEdges graph))
scc graph = dfs graph (topSort (transposeG graph))

-- | The reverse of the order in which the search leaves the vertices.
topSort, reverseTopSort :: Graph -> [Vertex]
topSort graph = foldl leave [] (dff graph)
  where
    leave left (Node vertex children) = vertex : foldl leave left children
reverseTopSort = reverse . topSort

reachable :: Graph -> Vertex -> [Vertex]
reachable graph from = concatMap flatten (dfs graph [from])

path :: Graph -> Vertex -> Vertex -> Bool
path graph from to = to `elem` reachable graph from

-- Strongly connected components

data SCC vertex = AcyclicSCC vertex | CyclicSCC [vertex]
  deriving (Eq, Show, Read, Functor, Foldable, Traversable, Data, Generic, Generic1)

instance NFData a => NFData (SCC a) where
  rnf = rnf . flattenSCC

flattenSCC :: SCC vertex -> [vertex]
flattenSCC (AcyclicSCC vertex) = [vertex]
flattenSCC (CyclicSCC members) = members

flattenSCCs :: [SCC vertex] -> [vertex]
flattenSCCs = concatMap flattenSCC

-- | Each component comes after those that it points to.
stronglyConnComp :: Ord key => [(node, key, [key])] -> [SCC node]
stronglyConnComp = map (fmap (\(node, _, _) -> node)) . stronglyConnCompR

stronglyConnCompR :: Ord key => [(node, key, [key])] -> [SCC (node, key, [key])]
stronglyConnCompR entries = map (fmap entryOf . classify) (scc graph)
  where
    (graph, entryOf) = graphFromEdges' entries
    classify (Node vertex []) | vertex `notElem` graph ! vertex = AcyclicSCC vertex
    classify tree = CyclicSCC (flatten tree)
