# Finds a library's source archive: in the user's cache, else through apt, else upstream.

if(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
  set(default_cache "$ENV{XDG_CACHE_HOME}/nextuse")
elseif(NOT "$ENV{HOME}" STREQUAL "")
  set(default_cache "$ENV{HOME}/.cache/nextuse")
else()
  set(default_cache "${CMAKE_BINARY_DIR}/archives")
endif()
set(NEXTUSE_ARCHIVES "${default_cache}" CACHE PATH "Where downloaded source archives are kept")

function(has_hash path hash result)
  set(actual "")
  if(EXISTS "${path}")
    file(SHA256 "${path}" actual)
  endif()
  string(COMPARE EQUAL "${actual}" "${hash}" same)
  set(${result} ${same} PARENT_SCOPE)
endfunction()

# Debian's source package holds upstream's archive, so the machine's own mirror serves where
# GitHub cannot be reached. apt keeps its state in `folder`, and so needs no root.
function(download_through_apt package folder download)
  find_program(APT_GET apt-get NO_CMAKE_FIND_ROOT_PATH)
  if(NOT APT_GET)
    return()
  endif()
  if(NOT EXISTS "${folder}/sources.list")
    execute_process(
      COMMAND ${APT_GET} indextargets --no-release-info
              --format "deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)" "Created-By: Packages"
      OUTPUT_VARIABLE lines)
    string(REPLACE "\n" ";" lines "${lines}")
    list(REMOVE_DUPLICATES lines)
    list(JOIN lines "\n" lines)
    file(WRITE "${folder}/sources.list" "${lines}\n")
    file(MAKE_DIRECTORY "${folder}/parts" "${folder}/lists/partial" "${folder}/cache")
  endif()
  set(options -qq -o "Dir::Etc::SourceList=${folder}/sources.list"
      -o "Dir::Etc::SourceParts=${folder}/parts" -o "Dir::State::Lists=${folder}/lists"
      -o "Dir::Cache=${folder}/cache")
  execute_process(COMMAND ${APT_GET} ${options} update OUTPUT_QUIET ERROR_QUIET)
  # Each of Debian's revisions has that archive, and a mirror need not hold them all.
  execute_process(COMMAND apt-cache ${options} showsrc --only-source ${package} OUTPUT_VARIABLE records ERROR_QUIET)
  string(REGEX MATCHALL "\nVersion: [^\n]+" revisions "${records}")
  list(TRANSFORM revisions REPLACE "\nVersion: " "")
  foreach(revision IN LISTS revisions)
    if(NOT EXISTS "${download}")
      execute_process(COMMAND ${APT_GET} ${options} source --download-only ${package}=${revision}
                      WORKING_DIRECTORY "${folder}" OUTPUT_QUIET ERROR_QUIET)
    endif()
  endforeach()
endfunction()

function(find_archive package version hash url result)
  string(REGEX MATCH "tar\\.[gx]z$" ending "${url}")
  set(archive "${NEXTUSE_ARCHIVES}/${package}-${version}.${ending}")
  set(${result} "${archive}" PARENT_SCOPE)
  has_hash("${archive}" ${hash} found)
  if(found)
    return()
  endif()

  message(NOTICE "Fetching ${package} ${version}")
  set(folder "${CMAKE_BINARY_DIR}/downloads")
  set(download "${folder}/${package}_${version}.orig.${ending}")
  download_through_apt(${package} "${folder}" "${download}")
  has_hash("${download}" ${hash} found)
  if(NOT found)
    file(DOWNLOAD "${url}" "${download}" INACTIVITY_TIMEOUT 30)
    has_hash("${download}" ${hash} found)
  endif()
  if(NOT found)
    file(REMOVE_RECURSE "${folder}")
    message(FATAL_ERROR "Could not fetch ${package} ${version}. Save ${url} as ${archive}, and build again.")
  endif()
  file(MAKE_DIRECTORY "${NEXTUSE_ARCHIVES}")
  configure_file("${download}" "${archive}" COPYONLY)
endfunction()
